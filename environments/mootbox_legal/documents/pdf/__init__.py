"""A PDF holds no text, only characters placed on a page. This reads them as they are seen."""
