"""A small HTTPS proxy on loopback. It adds no X-Forwarded header, and may replace `Host`, as nginx does by default."""

import re
import select
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy = self.server
        with (
            suppress(OSError),
            proxy.tls.wrap_socket(self.request, server_side=True) as client,
            socket.create_connection(("127.0.0.1", proxy.behind)) as server,
        ):
            while True:
                source = client if client.pending() else select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is client and proxy.replaces_host:
                    data = re.sub(rb"(?i)\r\nhost: [^\r]*", b"\r\nhost: 127.0.0.1:%d" % proxy.behind, data)
                (server if source is client else client).sendall(data)


@contextmanager
def https_proxy(folder):
    """Set its `behind` to the server's port."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        proxy.daemon_threads, proxy.replaces_host = True, False
        proxy.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        proxy.tls.load_cert_chain(certificate, key)
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
