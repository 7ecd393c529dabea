"""The presenter's kit: presenter mode, pictures, animations and worksheets."""
