"""A simulated Word.

Nothing here was tried in a running Word. Where the standard and Microsoft's documentation are
silent, these are the choices that it makes.

Locks
- `contentLocked` is `cannot_edit`, `sdtLocked` is `cannot_delete`, and `sdtContentLocked` is both.
- The innermost control decides, so an unlocked control inside a locked one can be edited.
- Replacing or deleting a range that partly covers locked text is refused whole. An insertion at
  one end of it is judged at that end.
- Inside and outside a control's edge are different points, and the target says which is meant.
- A locked control that is bound to the same XML as an edited one is updated too.
- A comment cannot be anchored in locked text.

Protection
- Protection with no `w:enforcement` is enforced.
- A permitted range's edge is inside it. Only ranges for `everyone` count, and one with no end is
  ignored. A lock within the range must allow the edit too.
- Under protection for forms, unlocked controls and text form fields can be edited. A section with
  no `w:formProt` is protected.
- Changing a lock or tracking is refused, except a lock at a place that the protection leaves open.

Controls
- A check box, picture or drop-down refuses text, except one of a drop-down's items.
- A newline is a line break in a run-level control, and a space in plain text without `multiLine`.
- Text before or after a block control is a new paragraph. Row and cell controls refuse it.
- A control with no id gets one such as `auto4821`. A repeated id gets a suffix (`7-2`) that counts
  its uses in reading order.

Revisions
- Accepting or rejecting is refused in locked or protected text. Settling all changes leaves those
  in locked text pending. Half of a move takes the other half with it.
- Formatting over another author's tracked formatting becomes the agent's change, since a run holds
  only one.
- A comment goes with its deleted text, unless the deletion is tracked.

After `Replace`, the selection is a cursor after the new text. A refused call leaves nothing behind.
"""
