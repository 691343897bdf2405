// Qt is not built with ThreadSanitizer, which therefore cannot see it hand work from one thread to another. The linker
// leads the three calls by which the window does so through here. This file is not instrumented either.
#include <QCoreApplication>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

// CMakeLists.txt reads these names, each from one line.
// clang-format off
#define INVOKE "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeExPKPKvPKPKcPKPKNS2_18QMetaTypeInterfaceE"
// clang-format on
#define START "_ZN11QThreadPool5startEP9QRunnablei"
#define DESTROY "_ZN11QThreadPoolD1Ev"

using Invoke = bool(QObject*, void*, int, qsizetype, const void*, const void*, const void*);
Invoke realInvoke asm("__real_" INVOKE);
Invoke wrappedInvoke asm("__wrap_" INVOKE);
void realStart(QThreadPool* pool, QRunnable* work, int priority) asm("__real_" START);
void wrappedStart(QThreadPool* pool, QRunnable* work, int priority) asm("__wrap_" START);
void realDestroy(QThreadPool* pool) asm("__real_" DESTROY);
void wrappedDestroy(QThreadPool* pool) asm("__wrap_" DESTROY);

namespace {

class SeenWork : public QRunnable {
public:
    SeenWork(QThreadPool* pool, QRunnable* work) : m_pool(pool), m_work(work) {}

    void run() override {
        __tsan_acquire(m_work);
        m_work->run();
        delete m_work;
        __tsan_release(m_pool);
    }

private:
    QThreadPool* m_pool;
    QRunnable* m_work;
};

const bool seesDeliveries = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** arguments) {
    if (static_cast<QEvent*>(arguments[1])->type() == QEvent::MetaCall) {
        __tsan_acquire(arguments[0]);
    }
    return false;
});

} // namespace

bool wrappedInvoke(QObject* receiver, void* slot, int type, qsizetype count, const void* values, const void* names,
                   const void* types) {
    __tsan_release(receiver);
    return realInvoke(receiver, slot, type, count, values, names, types);
}

void wrappedStart(QThreadPool* pool, QRunnable* work, int priority) {
    auto* seen = new SeenWork(pool, work);
    __tsan_release(work);
    realStart(pool, seen, priority);
}

void wrappedDestroy(QThreadPool* pool) {
    realDestroy(pool);
    __tsan_acquire(pool);
}
