package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The service in the sample recording. It takes orders on port 8080 and logs to standard output.
 * After the number of seconds in its argument, a full rebuild of the price cache starves it.
 */
public final class OrderService {
  private static final Log LOG = new Log("OrderService");

  private OrderService() {}

  public static void main(String[] arguments) throws IOException {
    PriceCache prices = new PriceCache(Integer.parseInt(arguments[0]));
    OrderController controller = new OrderController(prices);
    AtomicInteger workers = new AtomicInteger();
    HttpServer server = HttpServer.create(new InetSocketAddress(8080), 0);
    server.setExecutor(
        Executors.newFixedThreadPool(
            8, task -> new Thread(task, "http-worker-" + workers.incrementAndGet())));
    server.createContext("/", controller::handle);
    server.start();

    every(20, "cache-refresher", prices::refresh);
    every(4, "order-writer", controller::writeOrders);
    every(15, "metrics-push", controller::reportMetrics);
    every(1, "search-indexer", new SearchIndex()::update);
    LOG.info("Listening on port 8080");
  }

  private static void every(int seconds, String thread, Runnable job) {
    Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, thread))
        .scheduleWithFixedDelay(job, seconds, seconds, TimeUnit.SECONDS);
  }
}

final class OrderController {
  private static final Log LOG = new Log("OrderController");

  private final PriceCache prices;
  private final AtomicInteger lastOrder = new AtomicInteger(48_200);
  private final AtomicInteger unwritten = new AtomicInteger();
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger failures = new AtomicInteger();

  OrderController(PriceCache prices) {
    this.prices = prices;
  }

  void handle(HttpExchange exchange) throws IOException {
    long start = System.nanoTime();
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
    String path = exchange.getRequestURI().getPath();
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    requests.incrementAndGet();
    try {
      if (path.equals("/orders")) {
        placeOrder(exchange, Integer.parseInt(body.replaceAll("\\D", "")));
      } else {
        showProduct(exchange, Integer.parseInt(path.replaceAll("\\D", "")));
      }
      if (Work.millisSince(start) > 400) {
        LOG.warn("Slow request %s took %d ms", request, Work.millisSince(start));
      }
    } catch (TimeoutException | InterruptedException e) {
      String message = request + " failed with 503 after " + Work.millisSince(start) + " ms";
      LOG.error(message, failures.getAndIncrement() % 12 == 0 ? e : null);
      reply(exchange, 503, "{\"error\":\"prices unavailable\"}");
    }
  }

  private void showProduct(HttpExchange exchange, int sku)
      throws IOException, TimeoutException, InterruptedException {
    int cents = prices.priceOf(sku);
    Work.compute(4, 16);
    if (sku % 53 == 0) {
      LOG.warn("Product %d is not in the catalogue", sku);
      reply(exchange, 404, "{\"error\":\"no such product\"}");
    } else {
      LOG.info("Quoted product %d at %.2f EUR", sku, cents / 100.0);
      reply(exchange, 200, "{\"sku\":" + sku + ",\"cents\":" + cents + "}");
    }
  }

  private void placeOrder(HttpExchange exchange, int sku)
      throws IOException, TimeoutException, InterruptedException {
    int cents = prices.priceOf(sku);
    Work.compute(15, 40);
    int order = lastOrder.incrementAndGet();
    if (Payments.charge(order, cents)) {
      unwritten.incrementAndGet();
      LOG.info("Order %d placed for %.2f EUR", order, cents / 100.0);
      reply(exchange, 201, "{\"order\":" + order + "}");
    } else {
      LOG.warn("Payment for order %d was declined", order);
      reply(exchange, 402, "{\"error\":\"payment declined\"}");
    }
  }

  void writeOrders() {
    int count = unwritten.getAndSet(0);
    if (count > 0) {
      Work.compute(count * 12, count * 18);
      new Log("OrderStore").info("Committed %d orders", count);
    }
  }

  void reportMetrics() {
    Work.compute(30, 50);
    new Log("Metrics")
        .info(
            "Served %d requests in 15 s, %d failed", requests.getAndSet(0), failures.getAndSet(0));
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, json.length());
      exchange.getResponseBody().write(json.getBytes(UTF_8));
    }
  }
}

final class PriceCache {
  private static final Log LOG = new Log("PriceCache");
  private static final int SHARDS = 12;
  private static final int ATTEMPTS = 4;
  private static final int ATTEMPT_MILLIS = 300;

  private final ReadWriteLock lock = new ReentrantReadWriteLock(true);
  private long rebuildDueNs;

  PriceCache(int secondsToRebuild) {
    rebuildDueNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(secondsToRebuild);
  }

  int priceOf(int sku) throws TimeoutException, InterruptedException {
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      if (lock.readLock().tryLock(ATTEMPT_MILLIS, TimeUnit.MILLISECONDS)) {
        lock.readLock().unlock();
        return 499 + sku * 37 % 120 * 100;
      }
      LOG.warn("Price lookup for %d is waiting for the cache lock (attempt %d)", sku, attempt);
    }
    throw new TimeoutException(
        "price cache is still locked after " + ATTEMPTS * ATTEMPT_MILLIS + " ms");
  }

  void refresh() {
    long start = System.nanoTime();
    if (start - rebuildDueNs < 0) {
      Work.compute(60, 110);
      LOG.info(
          "Refreshed %d changed prices in %d ms", Work.between(40, 300), Work.millisSince(start));
      return;
    }
    rebuildDueNs = start + TimeUnit.DAYS.toNanos(1);
    LOG.info("Supplier feed changed its version; rebuilding all 1840000 prices");
    for (int shard = 1; shard <= SHARDS; shard++) {
      rebuildShard();
      LOG.info("Rebuilt shard %d of %d", shard, SHARDS);
    }
    LOG.warn("Full rebuild held the cache lock for %d ms", Work.millisSince(start));
  }

  private void rebuildShard() {
    lock.writeLock().lock();
    try {
      Work.compute(2000, 3000);
    } finally {
      lock.writeLock().unlock();
    }
  }
}

final class Payments {
  private Payments() {}

  static boolean charge(int order, int cents) throws IOException {
    URI gateway = URI.create("http://payments.shop.internal:9000/charges");
    HttpURLConnection call = (HttpURLConnection) gateway.toURL().openConnection();
    call.setRequestProperty("User-Agent", "orders/4.2");
    call.setRequestProperty("Accept", "*/*");
    call.setRequestProperty("Content-Type", "application/json");
    call.setDoOutput(true);
    call.getOutputStream()
        .write(("{\"order\":" + order + ",\"cents\":" + cents + "}").getBytes(UTF_8));
    boolean paid = call.getResponseCode() == 200;
    try (InputStream answer = paid ? call.getInputStream() : call.getErrorStream()) {
      answer.readAllBytes();
    }
    return paid;
  }
}

final class SearchIndex {
  private static final Log LOG = new Log("SearchIndex");

  private int round;

  void update() {
    int millis = (int) (90 + 50 * Math.sin(++round / 7.0));
    Work.compute(millis, millis + 40);
    if (round % 6 == 0) {
      LOG.debug("Merged %d documents into the index", millis * 9 + Work.between(0, 99));
    }
  }
}

/** Stands in for real work by using real CPU time. */
final class Work {
  static volatile double result;

  private Work() {}

  static void compute(int fromMillis, int toMillis) {
    long end = cpuNs() + TimeUnit.MILLISECONDS.toNanos(between(fromMillis, toMillis));
    while (cpuNs() < end) {
      double sum = result;
      for (int i = 0; i < 20_000; i++) {
        sum = Math.sqrt(sum + i);
      }
      result = sum;
    }
  }

  static int between(int from, int to) {
    return ThreadLocalRandom.current().nextInt(from, to + 1);
  }

  static long millisSince(long startNs) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs);
  }

  private static long cpuNs() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}

/** Writes lines in logback's usual layout. */
record Log(String name) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS");

  void debug(String format, Object... values) {
    write("DEBUG", format.formatted(values));
  }

  void info(String format, Object... values) {
    write("INFO", format.formatted(values));
  }

  void warn(String format, Object... values) {
    write("WARN", format.formatted(values));
  }

  void error(String message, Throwable cause) {
    StringWriter trace = new StringWriter();
    if (cause != null) {
      cause.printStackTrace(new PrintWriter(trace));
    }
    write("ERROR", (message + "\n" + trace).strip());
  }

  private void write(String level, String message) {
    synchronized (Log.class) {
      System.out.print(
          "%s [%s] %-5s c.e.shop.%s - %s\n"
              .formatted(
                  TIME.format(LocalDateTime.now()),
                  Thread.currentThread().getName(),
                  level,
                  name,
                  message));
    }
  }
}
