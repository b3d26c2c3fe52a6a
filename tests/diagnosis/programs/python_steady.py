# Encodes and decodes orders, and keeps only the last 200.
import collections
import itertools
import json
import time

recent = collections.deque(maxlen=200)
for number in itertools.count():
    order = {"id": number, "lines": [{"item": f"item {i}", "units": i} for i in range(40)]}
    recent.append(json.loads(json.dumps(order)))
    time.sleep(0.001)
