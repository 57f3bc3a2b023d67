// A socket that keeps itself open. Frames are HTML, handed to htmx as out-of-band swaps.

const QUIET_MS = 2000;
const ANSWER_MS = 3000;
const RETRY_MS = 2000;
const LOOK_AGAIN = 4001;

export function swap(html) {
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
}

export function connect(path, { onFrame = swap, onState = () => {} } = {}) {
  let socket, timer, dropped = false;

  function open() {
    const query = dropped ? "?dropped" : "";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}${query}`);
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(ping, QUIET_MS);
      if (data.trim()) onFrame(data);
      onState(true);
    };
    socket.onclose = ({ code }) => (code === LOOK_AGAIN ? location.reload() : lost());
  }

  function ping() {
    socket.send("{}");
    timer = setTimeout(lost, ANSWER_MS);
  }

  function lost() {
    socket.onmessage = socket.onclose = null;
    socket.close();
    dropped = true;
    onState(false);
    clearTimeout(timer);
    timer = setTimeout(open, RETRY_MS);
  }

  open();
  return {
    send(message) {
      const ready = socket.readyState === WebSocket.OPEN;
      if (ready) socket.send(JSON.stringify(message));
      return ready;
    },
  };
}
