// Keys have no equals method, so the cache never hits and only grows.
import java.util.HashMap;

class Hoard {
    static class Key {}

    public static void main(String[] arguments) throws InterruptedException {
        var cache = new HashMap<Key, byte[]>();
        for (;;) {
            cache.computeIfAbsent(new Key(), key -> new byte[50_000]);
            Thread.sleep(1);
        }
    }
}
