"""A real Mosquitto on loopback, for one test or one module."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import trustme

START_TIMEOUT_S = 15


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _find_executable(name):
    executable = shutil.which(
        name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"])
    )
    if not executable:
        raise RuntimeError(
            f"These tests need `{name}`: install Mosquitto, such as with `apt install mosquitto`."
        )
    return executable


class MosquittoBroker:
    """`users` maps names to passwords; `acl` is the text of an ACL file. Nothing survives a restart."""

    def __init__(self, directory, *, tls=False, websockets=False, users=None, acl=None, client_certs=False):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.log = self.directory / "mosquitto.log"
        self.port, self.ca = find_free_port(), None
        tls = tls or client_certs
        self.url = f"{'ws' if websockets else 'mqtt'}{'s' if tls else ''}://127.0.0.1:{self.port}"
        self._process = None

        lines = ["set_tcp_nodelay true", f"allow_anonymous {'false' if users else 'true'}"]
        if os.geteuid() == 0:  # Mosquitto would otherwise switch to a user without read access.
            lines.append(f"user {getpass.getuser()}")
        if users:
            passwords = self._write_file(
                "passwords", "".join(f"{name}:{password}\n" for name, password in users.items())
            )
            subprocess.run([_find_executable("mosquitto_passwd"), "-U", passwords], check=True)
            lines.append(f"password_file {passwords}")
        if acl is not None:
            lines.append(f"acl_file {self._write_file('acl', acl)}")
        if websockets:  # Mosquitto 2.0 does not start with WebSocket listeners alone.
            lines.append(f"listener {find_free_port()} 127.0.0.1")
        lines.append(f"listener {self.port} 127.0.0.1")
        if websockets:
            lines += ["protocol websockets", "socket_domain ipv4"]
        if tls:
            self._authority = trustme.CA()
            self.ca = self._write_file("ca.pem", self._authority.cert_pem.bytes().decode())
            cert, key = self._issue_cert("server", "127.0.0.1", "localhost")
            lines += [f"certfile {cert}", f"keyfile {key}"]
        if client_certs:
            lines += [f"cafile {self.ca}", "require_certificate true"]
        self._config = self._write_file("mosquitto.conf", "\n".join(lines) + "\n")

    def issue_client_cert(self, name):
        """The paths of a new certificate that this broker trusts, and of its key."""
        return self._issue_cert(name, f"{name}.example")

    def start(self):
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [_find_executable("mosquitto"), "-c", self._config], stdout=log, stderr=subprocess.STDOUT
            )
        deadline = time.monotonic() + START_TIMEOUT_S
        while " running" not in self.log.read_text():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"Mosquitto did not start:\n{self.log.read_text()}")
            time.sleep(0.005)
        return self

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def send_signal(self, signal_number):
        self._process.send_signal(signal_number)

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def _issue_cert(self, name, *identities):
        issued = self._authority.issue_cert(*identities, common_name=name)
        cert = self._write_file(f"{name}.crt", issued.cert_chain_pems[0].bytes().decode())
        return cert, self._write_file(f"{name}.key", issued.private_key_pem.bytes().decode())

    def _write_file(self, name, content):
        path = self.directory / name
        path.write_text(content)
        path.chmod(0o600)
        return path
