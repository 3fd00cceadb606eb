// The WebSocket to the server. It reconnects after a restart, a dead network or a phone's sleep.

const NO_SEAT = 4403;
const PING_EVERY = 10000;
const PATIENCE = 4000;

export function openSocket(path, { onMessage, onOpen, onDown }) {
  let socket, retry, deadline;
  let failures = 0;
  const listening = new AbortController();

  function expectReply() {
    deadline ??= setTimeout(lost, PATIENCE);
  }

  function close() {
    clearTimeout(retry);
    clearTimeout(deadline);
    deadline = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lost() {
    close();
    onDown?.();
    retry = setTimeout(connect, Math.min(2000, 150 * 2 ** failures++) * (0.75 + Math.random() / 2));
  }

  function connect() {
    close();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    expectReply();
    socket.onopen = onOpen;
    socket.onclose = ({ code }) => (code === NO_SEAT ? location.reload() : lost());
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      deadline = undefined;
      failures = 0;
      onMessage(JSON.parse(data));
    };
  }

  function send(text) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(text);
    expectReply();
  }

  // After sleep a socket can look open and be dead, so waking always connects again.
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && connect(), { signal });
  addEventListener("online", connect, { signal });
  const pinging = setInterval(() => send("ping"), PING_EVERY);
  connect();

  function stop() {
    listening.abort();
    clearInterval(pinging);
    close();
  }

  return { send, connect, stop };
}
