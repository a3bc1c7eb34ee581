"""An SMTP server on loopback that can be made to misbehave."""

import socketserver
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes
from queue import Queue


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        manner = self.server.manner
        self.server.calls.put(manner)
        with suppress(OSError):
            if manner == "hangs":
                self.server.released.wait()
            elif manner == "drips":
                while not self.server.released.wait(0.01):
                    self.wfile.write(b"220-Wait for it\r\n")
            else:
                self.talk(manner)

    def talk(self, manner):
        self.say("220 Hello")
        for line in self.rfile:
            if line.upper().startswith(b"RCPT") and manner == "refuses":
                self.say("550 No such mailbox")
            elif line.upper().startswith(b"DATA"):
                self.say("354 Go on")
                self.take_message(manner)
            else:
                self.say("221 Bye" if line.upper().startswith(b"QUIT") else "250 Fine")

    def take_message(self, manner):
        message = message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
        text = message.get_payload(decode=True).decode()
        if manner == "quotes":
            (link,) = [word for word in text.split() if "/key/" in word]
            self.say(f"554 Spam: {link} with {link.split('/')[-2]}")
        else:
            self.server.inbox.put((message["To"], text))
            self.say("250 Taken")

    def say(self, words):
        self.wfile.write(f"{words}\r\n".encode())


@contextmanager
def mail_server():
    """Set `manner` to accepts, refuses, quotes, hangs or drips. `calls` and `inbox` are queues."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Conversation) as server:
        server.manner, server.port = "accepts", server.server_address[1]
        server.calls, server.inbox, server.released = Queue(), Queue(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
