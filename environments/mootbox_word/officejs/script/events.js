// The handlers of Word's events.

const handlers = new Map();

class EventHandlerResult {
  constructor(source, handler) {
    this.context = source.object.context;
    this[STATE] = { source, handler };
  }

  remove() {
    this[STATE].source.remove(this[STATE].handler);
  }
}

class EventHandlers {
  constructor(object, name) {
    Object.assign(this, { object, name, added: new Map() });
  }

  add(handler) {
    const id = ++lastId;
    this.added.set(id, handler);
    enqueue(this.object, { listen: this.name, id }, { receive: () => handlers.set(id, handler) });
    return new EventHandlerResult(this, handler);
  }

  // A handler may have been added more than once, and this takes back one.
  remove(handler) {
    const [id = 0] = [...this.added].findLast(([, each]) => each === handler) ?? [];
    this.added.delete(id);
    enqueue(this.object.context.document, { ignore: id }, {
      receive: () => handlers.delete(id),
      skipped: () => this.added.set(id, handler),
    });
  }
}
