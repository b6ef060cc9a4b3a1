package org.nightjar.recorder.listen;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.CompletionHandler;
import org.jspecify.annotations.Nullable;
import org.nightjar.recorder.WallClock;

/** One connection to a {@link Receiver}. It has one read under way at a time. */
final class Sender implements CompletionHandler<Integer, ByteBuffer> {
  /** Is told on any thread. */
  interface Listener {
    /** A read was full, so more is probably waiting. */
    void isBehind();

    void linesCut(int count);

    void cannotWrite(IOException failure);

    void ended(Sender sender);
  }

  private static final int BUFFER_BYTES = 8 << 10;

  private final AsynchronousSocketChannel channel;
  private final InetSocketAddress address;
  private final SenderLogs logs;
  private final Listener listener;
  private final byte[] received = new byte[BUFFER_BYTES];
  private final LineFraming framing = new LineFraming();
  private SenderLogs.@Nullable Lent log;
  private boolean ended;

  Sender(AsynchronousSocketChannel channel, SenderLogs logs, Listener listener) throws IOException {
    this.channel = channel;
    this.logs = logs;
    this.listener = listener;
    address = (InetSocketAddress) channel.getRemoteAddress();
    // A machine that loses power would otherwise hold its place for ever.
    channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
  }

  void start() {
    read(ByteBuffer.wrap(received));
  }

  @Override
  public void completed(Integer length, ByteBuffer buffer) {
    if (length < 0) {
      end();
      return;
    }
    write(buffer);
    if (!buffer.hasRemaining()) {
      listener.isBehind();
    }
    read(buffer.clear());
  }

  @Override
  public void failed(Throwable reset, ByteBuffer buffer) {
    end();
  }

  /** Closes the connection and ends its last line. Any thread may call it, at any time. */
  synchronized void end() {
    if (ended) {
      return;
    }
    ended = true;
    append(framing.end());
    if (log != null) {
      logs.giveBack(log);
    }
    listener.ended(this);
    try {
      channel.close();
    } catch (IOException e) {
      // All that it brought has been written.
    }
  }

  private synchronized void read(ByteBuffer buffer) {
    if (!ended) {
      channel.read(buffer, buffer, this);
    }
  }

  private synchronized void write(ByteBuffer buffer) {
    if (!ended) {
      append(framing.accept(received, buffer.position()));
      int cut = framing.takeCutLines();
      if (cut > 0) {
        listener.linesCut(cut);
      }
    }
  }

  private void append(byte[] text) {
    try {
      if (text.length > 0) {
        log = log == null ? logs.borrow(address, text) : log;
        log.writer().append(text, text.length, WallClock.epochNs());
      }
    } catch (IOException e) {
      listener.cannotWrite(e);
    }
  }
}
