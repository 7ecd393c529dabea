"""Other tools' file formats, each with its reader and its writer."""
