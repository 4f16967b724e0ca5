"""Office.js for add-ins: a script that queues operations, and the objects that run them."""
