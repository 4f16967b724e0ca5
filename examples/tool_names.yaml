# The names that a product's own prompt and code use, and the tool of ours behind each.
search_matter:
  tool: search_vault
  args: {q: query, top_k: limit}
  description: Search the documents of the open matter. Returns passages, best first.
open_document:
  tool: read_document
  args: {document_id: id}
"*": null # the agent sees no other tool
