"""Emails, as mail programs save them (.eml) and as Outlook does (.msg)."""
