#include "gui/pages/media/media_tile.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/media/content_cache.h"
#include "gui/pages/media/content_view.h"

namespace thresher::gui {

MediaTile::MediaTile(ContentCache& cache, bool isFullSize)
    : m_cache(cache), m_dot(new Symbol({}, 16)), m_name(new LineLabel(TextRole::Body)),
      m_step(makeTag(TextRole::Caption)), m_body(new ContentView(isFullSize)),
      m_caption(isFullSize ? makeLabel(TextRole::Body) : new LineLabel(TextRole::Caption)) {
    const auto open = [this] {
        if (m_subject.media) {
            Q_EMIT openingWanted(*m_subject.media);
        }
    };
    QWidget* button = isFullSize ? makeIconButton(tr("Open in another program"), "export", open)
                                 : makeIconButton(tr("Show at full size"), "fit", [this] { Q_EMIT fullSizeWanted(); });
    m_head = row({m_dot, {m_name, 1}, m_step, button}, 4);
    m_foot = row({{m_caption, 1}});
    setLayout(column({m_head, {m_body, 1}, m_foot}, 2));
    m_step->setForegroundRole(QPalette::WindowText);
    layout()->setContentsMargins(8, 2, 8, 8);
    setFocusPolicy(Qt::ClickFocus);
    connect(m_body, &ContentView::stepPicked, this, &MediaTile::stepPicked);
    connect(m_body, &ContentView::retryWanted, &cache, &ContentCache::forgetFailures);
    connect(&cache, &ContentCache::arrived, this, [this](const QString& key, const SharedContent& content) {
        if (!m_keys.contains(key)) {
            return;
        }
        for (qsizetype place = 0; place < m_keys.size(); ++place) {
            m_contents[place] = m_keys[place] == key ? content : m_contents[place];
        }
        showBody(true);
    });
}

void MediaTile::setSubject(Subject subject, int side) {
    const Subject before = std::exchange(m_subject, std::move(subject));
    m_needs.clear();
    m_keys.clear();
    m_contents.clear();
    const auto need = [&](const api::MediaView& media) {
        if (const auto request = requestFor(media, side)) {
            m_needs.push_back(*request);
            m_keys << request->key();
            m_contents.push_back(m_cache.find(*request));
        }
    };
    if (m_subject.media) {
        need(*m_subject.media);
        std::ranges::for_each(m_subject.history, need);
    }
    if (before.source != m_subject.source) {
        m_dot->setIcon(dotIcon(m_subject.source.colour));
        m_name->setText(m_subject.source.name);
        m_dot->setToolTip(asToolTip(m_subject.source.details));
        m_name->setToolTip(asToolTip((m_subject.source.name + '\n' + m_subject.source.details).trimmed()));
    }
    showHeading();
    showBody(before.media && m_subject.media && before.source.trial == m_subject.source.trial &&
             before.media->item.name == m_subject.media->item.name);
}

std::optional<double> MediaTile::shape() const {
    const auto* picture = m_contents.empty() || !isReady() ? nullptr : std::get_if<Picture>(&m_contents.front()->body);
    return picture != nullptr
               ? std::optional(static_cast<double>(picture->fullSize.width()) / picture->fullSize.height())
               : std::nullopt;
}

void MediaTile::showHeading() {
    const MediaItem item = m_subject.media ? m_subject.media->item : MediaItem{.step = m_subject.step};
    const bool isOfOtherStep = item.step != m_subject.step;
    m_step->setText(isOfOtherStep ? tr("Step %1").arg(valueText(item.step)) : QString());
    m_step->setVisible(isOfOtherStep);
    m_step->setToolTip(asToolTip(tr("This trial has nothing at step %1, and shows step %2.")
                                     .arg(valueText(m_subject.step), valueText(item.step))));
    QPalette colours;
    colours.setColor(QPalette::WindowText, theme().warning);
    m_step->setPalette(colours);
    // An image's tile may be too narrow for name and step in one line. Its foot stays, so that all images are as large.
    const bool isImage = item.kind == MediaKind::Image;
    if (isImage != (m_foot->indexOf(m_step) >= 0)) {
        (isImage ? m_head : m_foot)->removeWidget(m_step);
        (isImage ? m_foot : m_head)->insertWidget(isImage ? 0 : 2, m_step);
    }
    QStringList parts{m_subject.batchSize > 1
                          ? tr("%1 of %2").arg(valueText(m_subject.place + 1), valueText(m_subject.batchSize))
                          : QString(),
                      textOf(item.caption)};
    parts.removeAll(QString());
    m_caption->setText(parts.join(" · "));
    m_caption->setVisible(isImage || !parts.isEmpty());
}

void MediaTile::showBody(bool isSameTrack) {
    if (!m_subject.media) {
        m_body->showMessage(m_subject.isListed ? "image" : "clock", {},
                            m_subject.isListed ? tr("It has reported nothing under this name.")
                                               : Placeholder::tr("Loading…"));
        return;
    }
    const MediaItem& item = m_subject.media->item;
    if (m_contents.empty()) {
        const QString format = textOf(fs::path(item.file).extension().string()).mid(1).toUpper();
        m_body->showMessage("play", {}, format + " · " + sizeInLocale(item.size), tr("Play"),
                            [this] { Q_EMIT openingWanted(*m_subject.media); });
    } else if (!m_contents.front()) {
        m_body->showLoading(isSameTrack);
    } else if (std::holds_alternative<Histogram>(m_contents.front()->body)) {
        std::map<std::int64_t, SharedContent> histograms{{item.step, m_contents.front()}};
        for (std::size_t place = 0; place < m_subject.history.size(); ++place) {
            if (const SharedContent& other = m_contents[place + 1];
                other && std::holds_alternative<Histogram>(other->body)) {
                histograms.emplace(m_subject.history[place].item.step, other);
            }
        }
        m_body->showHistograms(std::move(histograms), item.step, m_subject.source.colour);
    } else {
        m_body->showContent(m_contents.front());
    }
}

void MediaTile::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    Q_EMIT fullSizeWanted();
}

} // namespace thresher::gui
