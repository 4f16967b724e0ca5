"""One reading of .docx files, for the Word tools and for documents that are searched."""
