#include "gui/window/single_instance.h"

#include "common/os/places.h"

#include <QDataStream>
#include <QLocalSocket>

namespace thresher::gui {

SingleInstance::SingleInstance(const Workspace& workspace)
    : m_lock(tryLock(workspace.root() / "window.lock")),
      m_socket(QString::fromStdString(socketFolder(workspace.root()) / "window")) {
    if (!isFirst()) {
        return;
    }
    QLocalServer::removeServer(m_socket);
    m_server.listen(m_socket);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        QLocalSocket* peer = m_server.nextPendingConnection();
        connect(peer, &QLocalSocket::disconnected, this, [this, peer] {
            QStringList files;
            bool demo = false;
            QDataStream wishes(peer);
            wishes >> files >> demo;
            peer->deleteLater();
            Q_EMIT launchedAgain(files, demo);
        });
    });
}

bool SingleInstance::handOver(const QStringList& files, bool demo) const {
    QLocalSocket socket;
    socket.connectToServer(m_socket);
    if (!socket.waitForConnected(2000)) {
        return false;
    }
    QDataStream wishes(&socket);
    wishes << files << demo;
    return socket.waitForBytesWritten(2000);
}

} // namespace thresher::gui
