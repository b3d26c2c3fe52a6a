# A mutable default argument keeps every order.
import itertools
import time


def handle(number, seen=[]):
    seen.append([{"item": f"item {i}", "order": number} for i in range(40)])


for number in itertools.count():
    handle(number)
    time.sleep(0.001)
