#include "gui/pages/report/report_media.h"

#include "gui/client/media_files.h"
#include "gui/look/display.h"
#include "gui/pages/media/media_catalogue.h"
#include "gui/pages/report/report_table.h"

#include <ranges>

namespace thresher::gui {
namespace {

constexpr int mostTrialsWithMedia = 8;
constexpr std::size_t mostMediaNames = 24;
constexpr std::size_t mostMediaOfOneStep = 4;
constexpr std::int64_t largestEmbedded = 2'000'000;
constexpr std::int64_t mostEmbeddedBytes = 20'000'000;

void embedImage(Html& html, const MediaItem& item, const QByteArray& bytes, const Picture& picture) {
    constexpr int widestSmall = 200;
    const QString format = textOf(fs::path(item.file).extension().string()).mid(1).replace("jpg", "jpeg");
    html.single("img", {{"alt", textOf(item.caption.empty() ? item.name : item.caption)},
                        {"class", picture.fullSize.width() < widestSmall ? "small" : ""},
                        {"src", "data:image/" + format + ";base64," + bytes.toBase64()}});
}

void embedText(Html& html, const QString& whole) {
    constexpr qsizetype longest = 3000;
    const QString text = html.masked(whole);
    html.element("pre", text.left(longest));
    if (text.size() > longest) {
        html.remark(ReportMedia::tr("… and %n more character(s).", nullptr, static_cast<int>(text.size() - longest)));
    }
}

void embedTable(Html& html, const Sheet& sheet) {
    constexpr std::size_t mostRows = 50;
    ReportTable table{{sheet.columns}};
    for (const std::vector<Sheet::Cell>& row : sheet.rows | std::views::take(mostRows)) {
        auto& cells = table.plain.rows.emplace_back();
        for (const Sheet::Cell& cell : row) {
            cells.push_back(cell.number ? PlainTable::Cell{QString(cell.text).replace(QLocale().decimalPoint(), "."),
                                                           Json(*cell.number)}
                                        : PlainTable::Cell{cell.text});
        }
        cells.resize(sheet.columns.size());
    }
    writeTable(html, table);
    if (sheet.rows.size() > mostRows) {
        html.remark(ReportMedia::tr("… and %n more row(s).", nullptr, static_cast<int>(sheet.rows.size() - mostRows)));
    }
}

/// In bars of one width, since the stored bins may be uneven.
void embedHistogram(Html& html, const MediaItem& item, const Histogram& histogram) {
    constexpr int bars = 50;
    const double low = histogram.quantile(1e-9);
    const double high = histogram.quantile(1 - 1e-9);
    std::vector<double> shares;
    shares.reserve(bars);
    for (int bar = 0; bar < bars; ++bar) {
        shares.push_back(low < high ? histogram.shareBelow(std::lerp(low, high, (bar + 1.0) / bars)) -
                                          histogram.shareBelow(std::lerp(low, high, 1.0 * bar / bars))
                                    : 1);
    }
    const double highest = std::ranges::max(shares);
    QString outline = "M0 90";
    for (const double share : shares) {
        outline += QString("V%1h4").arg(highest > 0 ? 90 * (1 - (share / highest)) : 90, 0, 'f', 1);
    }
    html.nest(
        "svg", {{"viewBox", "0 0 200 104"}, {"role", "img"}, {"aria-label", textOf(item.name)}, {"font-size", "10"}},
        [&] {
            html.element("path", {}, {{"d", outline + "V90Z"}, {"fill", "#5b8be6"}});
            html.element("text", QString::number(low, 'g', 4), {{"y", "102"}});
            html.element("text", QString::number(high, 'g', 4), {{"x", "200"}, {"y", "102"}, {"text-anchor", "end"}});
        });
}

void embedMedia(Html& html, Client& client, const api::MediaView& media) {
    QByteArray bytes;
    const Message error = errorOf([&] { bytes = QByteArray::fromStdString(readMedia(client, media)); });
    if (error.code == "master.lost") {
        throw Failure(error, false);
    }
    const Content content = error ? unfetchedContent(error) : decodeContent(requestFor(media, 0).value(), bytes);
    std::visit(Overloaded{[&](const Absence& absence) { html.remark(absence.why); },
                          [&](const Picture& picture) { embedImage(html, media.item, bytes, picture); },
                          [&](const Histogram& histogram) { embedHistogram(html, media.item, histogram); },
                          [&](const Sheet& sheet) { embedTable(html, sheet); },
                          [&](const QString& text) { embedText(html, text); }},
               content.body);
    html.remark(content.note);
    html.remark(textOf(media.item.caption));
}

} // namespace

ReportMedia::ReportMedia(Client& client, std::span<const ComparedTrial> trials) : m_client(client) {
    for (const ComparedTrial& trial : trials) {
        const std::vector<api::MediaView> media = client.call(api::ListMedia{trial.trial.id}).media;
        if (!media.empty() && m_trialsShown == mostTrialsWithMedia) {
            m_hasFurtherTrials = true;
            break;
        }
        m_trialsShown += media.empty() ? 0 : 1;
        choose(trial, media);
    }
}

void ReportMedia::choose(const ComparedTrial& trial, const std::vector<api::MediaView>& media) {
    std::map<std::string, std::int64_t> lastSteps;
    for (const api::MediaView& one : media) {
        lastSteps[one.item.name] = one.item.step;
    }
    for (const api::MediaView& one : media) {
        const MediaItem& item = one.item;
        if (item.kind == MediaKind::Audio || item.kind == MediaKind::Video) {
            ++m_leftOut[Omission::Playable];
        } else if (item.step != lastSteps[item.name]) {
            ++m_leftOut[Omission::Earlier];
        } else if (item.size > largestEmbedded || m_bytes + item.size > mostEmbeddedBytes) {
            ++m_leftOut[Omission::TooLarge];
        } else if (m_byName.size() == mostMediaNames && !m_byName.contains(item.name)) {
            ++m_leftOut[Omission::TooMany];
        } else {
            std::vector<Shelf>& shelves = m_byName[item.name];
            if (shelves.empty() || shelves.back().trial != &trial) {
                shelves.push_back({&trial});
            }
            if (shelves.back().media.size() == mostMediaOfOneStep) {
                ++m_leftOut[Omission::TooMany];
            } else {
                shelves.back().media.push_back(one);
                m_bytes += item.size;
            }
        }
    }
}

void ReportMedia::write(Html& html, const std::atomic<bool>& isCanceled) {
    for (const auto& entry : m_byName) {
        const MediaKind kind = entry.second.front().media.front().item.kind;
        html.element("h3", textOf(entry.first));
        html.nest("div", {{"class", kind == MediaKind::Table || kind == MediaKind::Text ? "media wide" : "media"}},
                  [&] {
                      for (const Shelf& shelf : entry.second) {
                          if (!isCanceled) {
                              html.nest("figure", {}, [&] { writeShelf(html, shelf); });
                          }
                      }
                  });
    }
    writeOmissions(html);
}

void ReportMedia::writeShelf(Html& html, const Shelf& shelf) {
    html.nest("figcaption", {}, [&] {
        html.dot(shelf.trial->colour);
        html.text(tr("%1, at step %2").arg(shelf.trial->name, QString::number(shelf.media.front().item.step)));
    });
    std::ranges::for_each(shelf.media, [&](const api::MediaView& one) { embedMedia(html, m_client, one); });
}

void ReportMedia::writeOmissions(Html& html) const {
    QStringList sentences;
    if (m_hasFurtherTrials) {
        sentences << tr("Only the first %1 trials with media are shown.").arg(mostTrialsWithMedia);
    }
    for (const auto& [omission, count] : m_leftOut) {
        switch (omission) {
        case Omission::Earlier:
            sentences << tr("%n item(s) of earlier steps left out.", nullptr, count);
            break;
        case Omission::Playable:
            sentences << tr("%n sound(s) or video(s) left out.", nullptr, count);
            break;
        case Omission::TooMany:
            sentences << tr("%n item(s) left out, beyond %1 names or %2 of one step.", nullptr, count)
                             .arg(mostMediaNames)
                             .arg(mostMediaOfOneStep);
            break;
        case Omission::TooLarge:
            sentences << tr("%n item(s) left out, beyond %1 each or %2 in all.", nullptr, count)
                             .arg(sizeInLocale(largestEmbedded), sizeInLocale(mostEmbeddedBytes));
            break;
        }
    }
    html.remark(sentences.join(' '));
}

} // namespace thresher::gui
