"""Self-signed certificates for servers on loopback."""

import shutil
import subprocess

from testbed.processes import lacking


def certificate(folder, subject="DNS:localhost"):
    """Its file, and its key's."""
    if not shutil.which("openssl"):
        lacking("openssl")
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = ["openssl", "req", "-x509", "-nodes", "-subj", f"/CN={folder.name}", "-newkey", "ec"]
    request += ["-pkeyopt", "ec_paramgen_curve:P-256", "-addext", f"subjectAltName={subject}"]
    subprocess.run([*request, "-keyout", key, "-out", cert], check=True, capture_output=True)
    return cert, key
