#include "gui/pages/media/content.h"

#include "common/serial/csv.h"
#include "gui/look/display.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageReader>
#include <QStringDecoder>

#include <numeric>
#include <ranges>

namespace thresher::gui {
namespace {

struct Preview {
    Q_DECLARE_TR_FUNCTIONS(Preview)
};

using ContentFormat = ContentRequest::Format;

constexpr std::int64_t largestShownFile = 32 << 20;
constexpr std::int64_t mostShownPixels = 50'000'000;
constexpr std::int64_t mostShownText = 256 << 10;
constexpr std::int64_t mostShownCsv = 1 << 20;
constexpr std::size_t mostShownCells = 500'000;
constexpr std::size_t mostShownColumns = 200;

Content pictureIn(QByteArray bytes, int side) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    // Qt reads more, but an SVG could bring in this machine's files.
    if (!QByteArrayList{"png", "jpeg", "gif", "webp", "bmp"}.contains(reader.format())) {
        return {Absence{Preview::tr("It is no PNG, JPEG, GIF, WebP or BMP image.")}};
    }
    if (const QSize size = reader.size(); std::int64_t{size.width()} * size.height() > mostShownPixels) {
        return {Absence{
            Preview::tr("It has %1 by %2 pixels. The window shows images of up to %3 million.")
                .arg(valueText(size.width()), valueText(size.height()), valueText(mostShownPixels / 1'000'000))}};
    }
    QImage image = reader.read();
    if (image.isNull()) {
        return {Absence{Preview::tr("The image is damaged.")}};
    }
    const QSize fullSize = image.size();
    if (side > 0 && std::max(fullSize.width(), fullSize.height()) > side) {
        image = image.scaled(fullSize.scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                             Qt::SmoothTransformation);
    }
    // These two are painted without a conversion.
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    return {.body = Picture{image, fullSize}, .bytes = image.sizeInBytes()};
}

Content histogramIn(const Json& document) {
    Histogram histogram{document.at("edges").get<std::vector<double>>(), {0}};
    const auto counts = document.at("counts").get<std::vector<double>>();
    std::partial_sum(counts.begin(), counts.end(), std::back_inserter(histogram.sharesBelow));
    const double total = histogram.sharesBelow.back();
    if (total == 0) {
        return {Absence{Preview::tr("The histogram has no values.")}};
    }
    if (histogram.edges.size() != counts.size() + 1 || !std::isfinite(total) ||
        !std::ranges::is_sorted(histogram.edges) || !std::ranges::is_sorted(histogram.sharesBelow)) {
        return {Absence{Preview::tr("The histogram's edges and counts do not fit together.")}};
    }
    std::ranges::for_each(histogram.sharesBelow, [total](double& share) { share /= total; });
    // TensorBoard's last edge is the largest number that there is, and differences of edges must stay finite.
    std::ranges::for_each(histogram.edges, [](double& edge) { edge = std::clamp(edge, -1e300, 1e300); });
    return {.body = std::move(histogram), .bytes = 16 * std::ssize(counts)};
}

Sheet::Cell sheetCellOf(const Json& value) {
    if (value.is_number_float()) {
        return {QLocale().toString(value.get<double>(), 'g', 6), value.get<double>()};
    }
    return {value.is_null() ? QString() : textOf(displayText(value)),
            value.is_number() ? std::optional(value.get<double>()) : std::nullopt};
}

Sheet::Cell sheetCellOf(const std::string& text) {
    Sheet::Cell cell{textOf(text)};
    bool isNumber = false;
    const double number = cell.text.toDouble(&isNumber);
    cell.number = isNumber && !std::isnan(number) ? std::optional(number) : std::nullopt;
    return cell;
}

template <class Row, class Rows>
Content sheetOf(const Row& columns, const Rows& rows) {
    Sheet sheet;
    Content content;
    const std::size_t width = std::min(columns.size(), mostShownColumns);
    for (std::size_t place = 0; place < width; ++place) {
        sheet.columns << sheetCellOf(columns.at(place)).text;
    }
    sheet.rows.resize(std::min(rows.size(), mostShownCells / std::max<std::size_t>(width, 1)));
    for (std::size_t line = 0; line < sheet.rows.size(); ++line) {
        for (std::size_t place = 0; place < std::min(width, rows.at(line).size()); ++place) {
            content.bytes += 64 + (2 * sheet.rows[line].emplace_back(sheetCellOf(rows.at(line).at(place))).text.size());
        }
    }
    if (sheet.rows.size() < rows.size() || width < columns.size()) {
        content.note =
            Preview::tr("The first %1 of %2 rows, and %3 of %4 columns")
                .arg(valueText(sheet.rows.size()), valueText(rows.size()), valueText(width), valueText(columns.size()));
    }
    content.body = std::move(sheet);
    return content;
}

Content plainTextIn(const QByteArray& bytes) {
    constexpr qsizetype longestParagraph = 4000;
    if (bytes.contains('\0')) {
        return {Absence{Preview::tr("There is no preview for this kind of file.")}};
    }
    // The decoder holds back a letter that the limit has cut in two.
    const QString whole = QStringDecoder(QStringDecoder::Utf8).decode(bytes);
    // Laying out one endless paragraph would hold up the window.
    QStringList lines;
    for (const QString& line : whole.split('\n')) {
        for (qsizetype from = 0; from == 0 || from < line.size(); from += longestParagraph) {
            lines << line.mid(from, longestParagraph);
        }
    }
    return {.body = lines.join('\n'), .bytes = 2 * whole.size()};
}

/// A file that has lines of its own stays as it is.
Content jsonIn(const QByteArray& bytes) {
    std::string indented;
    if (!bytes.trimmed().contains('\n')) {
        std::ignore = errorOf([&] {
            // The first refuses a nesting that is too deep to write, and the second keeps the order of the keys.
            parseJson(bytes.toStdString());
            indented = nlohmann::ordered_json::parse(bytes.toStdString()).dump(2);
        });
    }
    return plainTextIn(
        indented.empty() || std::ssize(indented) > 4 * mostShownText ? bytes : QByteArray::fromStdString(indented));
}

/// What is no table after all is shown as text.
Content delimitedIn(const QByteArray& bytes, bool hasTabs) {
    std::vector<std::vector<std::string>> rows;
    const Message error = errorOf([&] {
        for (CsvRow& line : hasTabs ? std::vector<CsvRow>() : parseCsv(bytes.toStdString())) {
            rows.push_back(std::move(line.cells));
        }
    });
    for (const QByteArray& line : hasTabs ? bytes.trimmed().split('\n') : QByteArrayList()) {
        std::ranges::transform(line.split('\t'), std::back_inserter(rows.emplace_back()),
                               [](const QByteArray& cell) { return cell.trimmed().toStdString(); });
    }
    if (error || rows.empty() || bytes.contains('\0')) {
        return plainTextIn(bytes);
    }
    std::vector<std::string> columns = rows.front();
    columns.resize(std::ranges::max(rows | std::views::transform([](const auto& line) { return line.size(); })));
    rows.erase(rows.begin());
    return sheetOf(columns, rows);
}

Content contentIn(const ContentRequest& request, const QByteArray& bytes) {
    switch (request.format) {
    case ContentFormat::Image:
        return pictureIn(bytes, request.side);
    case ContentFormat::Histogram:
        return histogramIn(parseJson(bytes.toStdString()));
    case ContentFormat::Table: {
        const Json document = parseJson(bytes.toStdString());
        return sheetOf(document.at("columns"), document.at("rows"));
    }
    case ContentFormat::Json:
        return jsonIn(bytes);
    case ContentFormat::Csv:
    case ContentFormat::Tsv:
        return delimitedIn(
            bytes.size() < request.file.size && bytes.contains('\n') ? bytes.first(bytes.lastIndexOf('\n')) : bytes,
            request.format == ContentFormat::Tsv);
    case ContentFormat::Text:
        break;
    }
    return plainTextIn(bytes);
}

/// Follows the line through the points of `from` and `to`, and is level beyond its ends.
double interpolated(const std::vector<double>& from, const std::vector<double>& to, double position) {
    const auto above = std::ranges::upper_bound(from, position) - from.begin();
    if (above == 0 || above == std::ssize(from)) {
        return above == 0 ? to.front() : to.back();
    }
    return std::lerp(to[above - 1], to[above], (position - from[above - 1]) / (from[above] - from[above - 1]));
}

} // namespace

double Histogram::shareBelow(double value) const {
    return interpolated(edges, sharesBelow, value);
}

double Histogram::quantile(double share) const {
    return interpolated(sharesBelow, edges, share);
}

std::optional<std::int64_t> ContentRequest::neededBytes() const {
    if (format <= Format::Table) {
        return file.size <= largestShownFile ? std::optional(file.size) : std::nullopt;
    }
    return std::min(file.size, format >= Format::Csv ? mostShownCsv : mostShownText);
}

QString ContentRequest::key() const {
    return QString("%1 %2 %3").arg(textOf(uuid + file.sha256)).arg(static_cast<int>(format)).arg(side);
}

Content decodeContent(const ContentRequest& request, const QByteArray& bytes) {
    Content content;
    if (errorOf([&] { content = contentIn(request, bytes); })) {
        return {Absence{Preview::tr("The file is damaged.")}};
    }
    if (bytes.size() < request.file.size && content.note.isEmpty() && !std::holds_alternative<Absence>(content.body)) {
        content.note =
            Preview::tr("The first %1 of %2").arg(sizeInLocale(bytes.size()), sizeInLocale(request.file.size));
    }
    return content;
}

Content tooLargeContent(const ContentRequest& request) {
    return {Absence{Preview::tr("It takes %1. The window shows files of up to %2.")
                        .arg(sizeInLocale(request.file.size), sizeInLocale(largestShownFile))}};
}

Content unfetchedContent(const Message& error) {
    // The master's own words for these two speak of checkpoints.
    if (error.code == "agent.offline") {
        const QString server = serverText(textIn(error.args, "agent"));
        return {Absence{Preview::tr("It is on %1, which is offline.").arg(server), true}};
    }
    if (error.code == "checkpoint.damaged") {
        return {Absence{Preview::tr("Its file is missing, or has changed since it was stored."), true}};
    }
    return {Absence{textOf(error), true}};
}

} // namespace thresher::gui
