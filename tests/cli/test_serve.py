import re
import socket
import subprocess
import sys

import httpx
import psutil


def test_the_server_listens_on_loopback_with_the_given_defaults():
    command = [sys.executable, "-m", "gistkey", "serve", "-p", "0", "-m", "rake", "-n", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"http://\S+", x) for x in process.stderr)))[0]
            sockets = psutil.Process(process.pid).net_connections()
            assert [each.laddr.ip for each in sockets] == ["127.0.0.1"]
            request = {"text": "Heat pumps strain the rural power grid."}
            answer = httpx.post(f"{address}api/extract", json=request, trust_env=False, timeout=120)
            assert len(answer.json()["keyphrases"]) == 1
        finally:
            process.terminate()


def test_a_port_in_use_gets_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli(f"serve -p {taken.getsockname()[1]}", status=1).stderr
