"""Files that a GM brings in, in the background: old threads, battles and packs."""
