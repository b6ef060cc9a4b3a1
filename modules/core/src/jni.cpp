// The native methods of org.nightjar.engine.core.NativeCore. They only move bytes.
#include <jni.h>

#include <new>
#include <string>

#include "session.h"

namespace {

nightjar::Session* sessionAt(jlong handle) {
  return reinterpret_cast<nightjar::Session*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

// For when not even a Failure can be built.
void throwOutOfMemory(JNIEnv* env) {
  if (jclass type = env->FindClass("java/lang/OutOfMemoryError")) {
    env->ThrowNew(type, "The packet decoder ran out of memory.");
  }
}

// Part of a Java array, which may be null, read in place. The collector waits while one lives, and
// its thread must make no other JNI call.
class LentText {
 public:
  LentText(JNIEnv* env, jbyteArray array, jint from, jint end) : env_(env), array_(array) {
    if (array == nullptr) return;
    bytes_ = static_cast<char*>(env->GetPrimitiveArrayCritical(array, nullptr));
    if (bytes_ == nullptr) throw std::bad_alloc();
    text_ = {bytes_ + from, static_cast<size_t>(end - from)};
  }
  LentText(const LentText&) = delete;
  ~LentText() {
    if (bytes_ != nullptr) env_->ReleasePrimitiveArrayCritical(array_, bytes_, JNI_ABORT);
  }

  std::string_view text() const { return text_; }

 private:
  JNIEnv* env_;
  jbyteArray array_;
  char* bytes_ = nullptr;
  std::string_view text_;
};

}  // namespace

extern "C" {

JNIEXPORT jlong JNICALL Java_org_nightjar_engine_core_NativeCore_open(JNIEnv* env, jclass) {
  try {
    return reinterpret_cast<jlong>(new nightjar::Session);
  } catch (...) {
    throwOutOfMemory(env);
    return 0;
  }
}

JNIEXPORT jbyteArray JNICALL Java_org_nightjar_engine_core_NativeCore_call(
    JNIEnv* env, jclass, jlong session, jbyteArray request, jbyteArray lent, jint from, jint end) {
  try {
    std::string reply;
    if (session == 0 || request == nullptr) {
      reply = nightjar::Session::refusal("A call needs an open session and a request.");
    } else {
      const jsize length = env->GetArrayLength(request);
      std::string bytes(length, '\0');
      env->GetByteArrayRegion(request, 0, length, reinterpret_cast<jbyte*>(bytes.data()));
      reply = sessionAt(session)->call(bytes, LentText(env, lent, from, end).text());
    }
    const auto size = static_cast<jsize>(reply.size());
    jbyteArray result = env->NewByteArray(size);
    if (result != nullptr) {
      env->SetByteArrayRegion(result, 0, size, reinterpret_cast<const jbyte*>(reply.data()));
    }
    return result;
  } catch (...) {
    throwOutOfMemory(env);
    return nullptr;
  }
}

JNIEXPORT void JNICALL Java_org_nightjar_engine_core_NativeCore_close(JNIEnv*, jclass,
                                                                      jlong session) {
  delete sessionAt(session);
}
}
