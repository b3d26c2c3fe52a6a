# Stores far more in memcached than its limit holds.
import socket

with socket.socket(socket.AF_UNIX) as server:
    server.connect("socket")
    for key in range(500000):
        server.sendall(b"set key%d 0 0 2000\r\n%s\r\n" % (key, b"v" * 2000))
        server.recv(100)
