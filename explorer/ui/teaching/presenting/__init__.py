"""Presenter mode, and worksheets on paper."""
