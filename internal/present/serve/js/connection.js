// Talks to the server over one WebSocket. session.go describes the requests and replies.

let socket;
let snapshot = ''; // the ID of the version that the page shows, or '' while the server has none without errors
let lastRequestID = 0;
const openRequests = new Map(); // what takes the replies, by the request's ID

const isConnected = () => socket?.readyState === WebSocket.OPEN;

// connect opens the socket, and opens it again whenever it closes.
function connect(onOpen, onClose) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = onOpen;
  socket.onmessage = ({data}) => {
    const reply = JSON.parse(data);
    openRequests.get(reply.id)?.(reply);
  };
  socket.onclose = () => {
    for (const receive of openRequests.values()) receive({done: true, outdated: true});
    onClose();
    setTimeout(connect, 1000, onOpen, onClose);
  };
}

// call sends a request, and passes each message of the reply to onMessage. It resolves to one of these:
//   {message}        the last message
//   {error}          the HTML of an error
//   {dropped: true}  it was aborted, the files were saved meanwhile, or the server has stopped
function call(name, body, {whatIfs = [], of = snapshot, onMessage, signal} = {}) {
  if (!isConnected()) return Promise.resolve({dropped: true});
  const id = ++lastRequestID;
  return new Promise(resolve => {
    let message;
    const finish = outcome => openRequests.delete(id) && resolve(outcome);
    openRequests.set(id, reply => {
      if (reply.done) return finish(reply.outdated ? {dropped: true} : reply.error ? {error: reply.error} : {message});
      message = reply.message;
      onMessage?.(message);
    });
    signal?.addEventListener('abort', () => {
      if (openRequests.has(id) && isConnected()) socket.send(JSON.stringify({id, call: 'cancel'}));
      finish({dropped: true});
    });
    socket.send(JSON.stringify({id, call: name, snapshot: of, whatIfs, body}));
  });
}

// A LatestCall makes one kind of request with the page's what-ifs. Each aborts the one before it.
class LatestCall {
  #controller = new AbortController();

  constructor(name) {
    this.name = name;
  }

  abort() {
    this.#controller.abort();
  }

  send(body, onMessage) {
    this.abort();
    this.#controller = new AbortController();
    return call(this.name, body, {whatIfs: triedValues(), onMessage, signal: this.#controller.signal});
  }
}
