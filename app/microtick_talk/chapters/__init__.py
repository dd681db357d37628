"""One module or package for each chapter. contents.py lists them."""
