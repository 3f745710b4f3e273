"""Catalogues as CSV and xlsx files. It knows no game.

A `layout.Layout` names a list's columns; `reading.read` turns a file into checked rows, with no
database. A `catalogue.Catalogue` adds where the rows are kept, and `views.routes` gives it import and export pages.
"""
