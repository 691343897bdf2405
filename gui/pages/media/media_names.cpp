#include "gui/pages/media/media_names.h"

#include "gui/look/display.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"

#include <QLineEdit>

namespace thresher::gui {

MediaNames::MediaNames()
    : m_search(makeSearchField(tr("Search the media"), tr("Search names"))), m_table(makeListing(tr("Media"), {{}})) {
    m_table->setHeaderHidden(true);
    m_table->setAlternatingRowColors(false);
    m_table->setTextElideMode(Qt::ElideMiddle);
    setLayout(column({m_search, {m_table, 1}}));
    connect(m_search, &QLineEdit::textChanged, this, &MediaNames::list);
    connect(m_table, &QTreeWidget::currentItemChanged, this, [this] {
        if (const int place = currentRowOf(*m_table); place >= 0) {
            m_current = m_listed.at(place);
            Q_EMIT chosen(MediaName(m_current));
        }
    });
}

void MediaNames::setNames(const std::set<MediaName>& names, const MediaName& current) {
    if (names != m_names || current != m_current) {
        m_names = names;
        m_current = current;
        list();
    }
}

void MediaNames::list() {
    constexpr int mostRows = 2000;
    const QStringList kinds{tr("Image"), tr("Audio"), tr("Video"), tr("Histogram"), tr("Table"), tr("Text")};
    const QStringList symbols{"image", "play", "play", "chart", "table", "file"};
    const QSignalBlocker quiet(m_table);
    m_listed.clear();
    m_table->setCurrentItem(nullptr);
    for (const MediaName& one : m_names) {
        const int kind = static_cast<int>(one.kind);
        const QString whole = textOf(one.name) + '\n' + kinds.at(kind);
        if (!whole.contains(m_search->text(), Qt::CaseInsensitive) || std::ssize(m_listed) == mostRows) {
            continue;
        }
        QTreeWidgetItem* item = setListingRow(*m_table, static_cast<int>(m_listed.size()), {textOf(one.name)},
                                              icon(symbols.at(kind), &Theme::muted));
        item->setToolTip(0, asToolTip(whole));
        m_listed.push_back(one);
        if (one == m_current) {
            m_table->setCurrentItem(item);
        }
    }
    trimListing(*m_table, static_cast<int>(m_listed.size()));
}

} // namespace thresher::gui
