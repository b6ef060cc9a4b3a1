package org.nightjar.engine.core;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.schema.SchemaException;
import org.nightjar.proto.core.Failure;
import org.nightjar.proto.core.FilePlace;
import org.nightjar.proto.core.Reply;
import org.nightjar.proto.core.Request;

/** A session in the core. Threads take turns, so indexing and paging never starve each other. */
public final class CoreSession implements AutoCloseable {
  private final Lock turn = new ReentrantLock(true);
  private final Consumer<String> warnings;
  private long handle;

  public CoreSession(Consumer<String> warnings) {
    this.warnings = warnings;
    try {
      NativeCore.load();
      handle = NativeCore.open();
    } catch (LinkageError e) {
      throw new InputException(
          "Nightjar's packet decoder did not load, so it needs building or installing again: "
              + e.getMessage());
    }
  }

  /**
   * Carries out a request.
   *
   * @throws CancellationException if the session was closed meanwhile
   */
  public Reply call(Request.Builder request) {
    return unlessFailed(attempt(request));
  }

  /** As {@link #call}, for a request about some text, which the core reads in place. */
  public Reply call(Request request, byte[] text, int from, int end) {
    Objects.checkFromToIndex(from, end, text.length);
    return unlessFailed(parse(exchange(request.toByteArray(), text, from, end)));
  }

  private static Reply unlessFailed(Reply reply) {
    if (reply.hasFailure()) {
      Failure failure = reply.getFailure();
      if (failure.hasInSchema()) {
        FilePlace place = failure.getInSchema();
        throw new SchemaException(
            Path.of(place.getFile()), place.getLine(), place.getColumn(), failure.getMessage());
      }
      throw failure.getCause() == Failure.Cause.REQUEST
          ? new UsageException(failure.getMessage())
          : new InputException(failure.getMessage());
    }
    return reply;
  }

  /** As {@link #call}, but a failure is a reply like any other. */
  public Reply attempt(Request.Builder request) {
    Reply reply = parse(exchange(request.build().toByteArray(), null, 0, 0));
    reply.getWarningsList().forEach(warnings);
    return reply;
  }

  private byte[] exchange(byte[] request, byte @Nullable [] lent, int from, int end) {
    turn.lock();
    try {
      if (handle == 0) {
        throw new CancellationException();
      }
      return NativeCore.call(handle, request, lent, from, end);
    } finally {
      turn.unlock();
    }
  }

  private static Reply parse(byte[] reply) {
    CodedInputStream in = UnsafeByteOperations.unsafeWrap(reply).newCodedInput();
    in.enableAliasing(true);
    try {
      return Reply.parseFrom(in);
    } catch (IOException e) {
      throw new IllegalStateException("The core sent a reply that is not one.", e);
    }
  }

  @Override
  public void close() {
    turn.lock();
    try {
      if (handle != 0) {
        NativeCore.close(handle);
        handle = 0;
      }
    } finally {
      turn.unlock();
    }
  }
}
