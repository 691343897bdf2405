#include "gui/pages/media/media_tile.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/media/content_cache.h"
#include "gui/pages/media/content_view.h"

namespace thresher::gui {

MediaTile::MediaTile(ContentCache& cache, bool isFullSize)
    : m_cache(cache), m_dot(new Symbol({}, 16)), m_name(new LineLabel(TextRole::Body)),
      m_step(new LineLabel(TextRole::Caption)), m_body(new ContentView(isFullSize)),
      m_caption(isFullSize ? makeLabel(TextRole::Body) : new LineLabel(TextRole::Caption)) {
    const auto open = [this] {
        if (m_subject.media) {
            Q_EMIT openingWanted(*m_subject.media);
        }
    };
    QWidget* button = isFullSize ? makeIconButton(tr("Open in another program"), "export", open)
                                 : makeIconButton(tr("Show at full size"), "fit", [this] { Q_EMIT fullSizeWanted(); });
    setLayout(column({row({m_dot, m_name, {}, m_step, button}, 4), {m_body, 1}, m_caption}, 2));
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

void MediaTile::showHeading() {
    const bool isOfOtherStep = m_subject.media && m_subject.media->item.step != m_subject.step;
    QStringList parts;
    if (m_subject.batchSize > 1) {
        parts << tr("%1 of %2").arg(valueText(m_subject.place + 1), valueText(m_subject.batchSize));
    }
    if (isOfOtherStep) {
        parts << tr("Step %1").arg(valueText(m_subject.media->item.step));
    }
    m_step->setText(parts.join(" · "));
    m_step->setToolTip(isOfOtherStep
                           ? asToolTip(tr("This trial has nothing at step %1, and shows step %2.")
                                           .arg(valueText(m_subject.step), valueText(m_subject.media->item.step)))
                           : QString());
    QPalette colours;
    if (isOfOtherStep) {
        colours.setColor(QPalette::PlaceholderText, theme().warning);
    }
    m_step->setPalette(colours);
    m_caption->setText(m_subject.media ? textOf(m_subject.media->item.caption) : QString());
    m_caption->setVisible(!m_caption->text().isEmpty());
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
