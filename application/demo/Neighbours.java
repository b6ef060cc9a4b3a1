package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.Executors;

/**
 * The rest of the sample's network: shoppers, a payment gateway and a name server. The arguments
 * are the addresses of the shop, the gateway and the name server.
 */
public final class Neighbours {
  private static final int SHOPPERS = 14;
  private static final int TYPE_A = 1;
  private static final Random RANDOM = new Random();

  private Neighbours() {}

  public static void main(String[] arguments) throws IOException {
    InetAddress gateway = InetAddress.getByName(arguments[1]);
    HttpServer payments = HttpServer.create(new InetSocketAddress(gateway, 9000), 0);
    payments.setExecutor(Executors.newCachedThreadPool());
    payments.createContext("/charges", Neighbours::charge);
    payments.start();

    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    URI shop = URI.create("http://" + arguments[0] + ":8080");
    for (int i = 0; i < SHOPPERS; i++) {
      new Thread(() -> shop(client, shop)).start();
    }
    answerNames(InetAddress.getByName(arguments[2]), gateway);
  }

  /** Waits for each answer before asking again, so a slow shop gets less traffic. */
  private static void shop(HttpClient client, URI shop) {
    while (true) {
      double mood = 1 + 0.18 * Math.sin(System.nanoTime() / 8e9);
      pause((int) (mood * RANDOM.nextInt(400, 1300)));
      int sku = RANDOM.nextInt(1000, 9999);
      HttpRequest.Builder request =
          RANDOM.nextInt(7) == 0
              ? HttpRequest.newBuilder(shop.resolve("/orders"))
                  .header("Content-Type", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofString("{\"sku\":" + sku + "}"))
              : HttpRequest.newBuilder(shop.resolve("/products/" + sku));
      try {
        request.header("User-Agent", "storefront/2.8");
        if (client.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode()
            == 503) {
          pause(700);
        }
      } catch (IOException | InterruptedException e) {
        pause(1000);
      }
    }
  }

  private static void charge(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      pause(RANDOM.nextInt(15, 45));
      boolean paid = RANDOM.nextInt(25) > 0;
      byte[] answer = ("{\"paid\":" + paid + "}").getBytes(UTF_8);
      exchange.sendResponseHeaders(paid ? 200 : 402, answer.length);
      exchange.getResponseBody().write(answer);
    }
  }

  /** Gives the gateway's address for every name, and no record of any other type (RFC 1035). */
  private static void answerNames(InetAddress own, InetAddress gateway) throws IOException {
    try (DatagramSocket socket = new DatagramSocket(53, own)) {
      while (true) {
        ByteBuffer message = ByteBuffer.allocate(600);
        DatagramPacket packet = new DatagramPacket(message.array(), 512);
        socket.receive(packet);
        message.position(packet.getLength()).putShort(2, (short) 0x8580);
        if (message.getShort(packet.getLength() - 4) == TYPE_A) {
          message.putShort(6, (short) 1);
          // A pointer to the question's name, type, class, seconds to live and the address.
          message.putShort((short) 0xc00c).putShort((short) TYPE_A).putShort((short) 1).putInt(5);
          message.putShort((short) 4).put(gateway.getAddress());
        }
        packet.setLength(message.position());
        socket.send(packet);
      }
    }
  }

  private static void pause(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
