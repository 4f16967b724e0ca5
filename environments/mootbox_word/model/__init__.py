"""The document as it is read: one immutable version, its stories and the places in them."""
