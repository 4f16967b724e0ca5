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
    Object.assign(this, { object, name, ids: new Map() });
  }

  add(handler) {
    const id = ++lastId;
    this.ids.set(handler, id);
    enqueue(this.object, { listen: this.name, id }, { receive: () => handlers.set(id, handler) });
    return new EventHandlerResult(this, handler);
  }

  remove(handler) {
    const id = this.ids.get(handler);
    enqueue(this.object.context.document, { ignore: id ?? 0 }, { receive: () => handlers.delete(id) });
  }
}
