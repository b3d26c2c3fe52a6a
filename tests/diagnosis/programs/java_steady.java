// Makes garbage at a steady rate, and keeps the last 100 messages.
class Steady {
    public static void main(String[] arguments) throws InterruptedException {
        byte[][] recent = new byte[100][];
        for (int i = 0;; i++) {
            recent[i % recent.length] = new byte[50_000];
            Thread.sleep(1);
        }
    }
}
