#pragma once

#include "gui/api/api.h"

#include <QImage>
#include <QStringList>

/// What media and outputs hold, in a form that can be drawn at once. Any thread may decode it.
namespace thresher::gui {

struct Picture {
    QImage image;
    /// Before it was scaled down.
    QSize fullSize;
};

struct Histogram {
    /// They never fall, and there is one more than there are bins.
    std::vector<double> edges;
    /// The share of all values that lies below each edge.
    std::vector<double> sharesBelow;

    [[nodiscard]] double shareBelow(double value) const;
    [[nodiscard]] double quantile(double share) const;
};

struct Sheet {
    struct Cell {
        QString text;
        std::optional<double> number;
    };
    QStringList columns;
    /// A row may lack its last cells.
    std::vector<std::vector<Cell>> rows;
};

/// Why there is nothing to draw.
struct Absence {
    QString why;
    /// Another try may succeed, as when a server is back.
    bool isPassing = false;
};

struct Content {
    std::variant<Absence, Picture, Histogram, Sheet, QString> body;
    /// Says what has been left out.
    QString note;
    /// About how much memory it takes.
    std::int64_t bytes = 0;
};

using SharedContent = std::shared_ptr<const Content>;

/// A stored file, and how it is to be read.
struct ContentRequest {
    enum class Format : std::uint8_t { Image, Histogram, Table, Text, Json, Csv, Tsv };

    /// Of the set that it is in.
    std::string uuid;
    ManifestEntry file;
    Format format = Format::Text;
    /// An image is scaled down to a square of so many pixels; 0 keeps its size.
    int side = 0;

    /// How many bytes from the file's start are needed. Nothing if it is too large to be shown.
    [[nodiscard]] std::optional<std::int64_t> neededBytes() const;
    /// Requests with one key have the same content, and fail alike.
    [[nodiscard]] QString key() const;
};

/// `bytes` are the needed ones. What cannot be read gives an Absence.
Content decodeContent(const ContentRequest& request, const QByteArray& bytes);
Content tooLargeContent(const ContentRequest& request);
Content unfetchedContent(const Message& error);

} // namespace thresher::gui
