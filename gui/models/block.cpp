#include "gui/models/block.h"

#include <QDataStream>
#include <QIODevice>
#include <QMimeData>

namespace thresher::gui {

std::optional<Block> Block::from(const QMimeData* data) {
    Block block;
    QDataStream stream(data->data(mimeType));
    stream >> block.kind >> block.words;
    return stream.status() == QDataStream::Ok && !block.words.isEmpty() ? std::optional(block) : std::nullopt;
}

QMimeData* Block::toMimeData() const {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << kind << words;
    auto* data = new QMimeData;
    data->setData(mimeType, bytes);
    return data;
}

} // namespace thresher::gui
