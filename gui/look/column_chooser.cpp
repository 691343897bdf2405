#include "gui/look/column_chooser.h"

#include "gui/look/display.h"
#include "gui/look/frozen_table.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>

namespace thresher::gui {

void ColumnChooser::pickMany(QWidget* anchor, const ColumnTitles& titles, const Columns& offered, Columns chosen,
                             std::function<void(const Columns&)> onChange) {
    (new ColumnChooser(anchor, titles, offered, std::move(chosen), std::move(onChange)))->show();
}

void ColumnChooser::pickOne(QWidget* anchor, const ColumnTitles& titles, const Columns& offered,
                            const std::function<void(const api::TrialColumn&)>& onPick) {
    (new ColumnChooser(anchor, titles, offered, {}, [onPick](const Columns& one) { onPick(one.front()); }))->show();
}

ColumnChooser::ColumnChooser(QWidget* anchor, const ColumnTitles& titles, const Columns& offered,
                             std::optional<Columns> chosen, std::function<void(const Columns&)> onChange)
    : QFrame(anchor, Qt::Popup), m_chosen(std::move(chosen)), m_onChange(std::move(onChange)),
      m_search(makeSearchField(tr("Find a column"), tr("Find a column, such as: acc max"))),
      m_list(makeListing(tr("Columns"), {tr("Column"), tr("Kind")})), m_note(new LineLabel(TextRole::Caption)) {
    const Columns first = m_chosen.value_or(Columns());
    const std::set<api::TrialColumn> areFirst(first.begin(), first.end());
    std::ranges::for_each(first, [&](const auto& one) { m_offered.emplace_back(one, titles.titleOf(one)); });
    for (const api::TrialColumn& one : offered) {
        if (!areFirst.contains(one)) {
            m_offered.emplace_back(one, titles.titleOf(one));
        }
    }
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(QFrame::StyledPanel);
    m_list->setHeaderHidden(true);
    m_list->setAlternatingRowColors(false);
    m_list->setItemDelegate(new DenseDelegate(m_list));
    m_list->setTextElideMode(Qt::ElideMiddle);
    widenFirstColumn(*m_list);
    QHBoxLayout* foot = row({{m_note, 1}});
    if (m_chosen) {
        foot->addWidget(makeButton(tr("Add all found"), {}, [this] { takeAllFound(); }));
        foot->addWidget(makeButton(tr("Reset"), {}, [this] {
            m_onChange({});
            close();
        }));
    }
    setLayout(column({m_search, {m_list, 1}, foot}));
    layout()->setContentsMargins(8, 8, 8, 8);

    const QRect room = anchor->screen()->availableGeometry().intersected(anchor->window()->frameGeometry());
    QRect place(anchor->mapToGlobal(anchor->rect().bottomLeft()),
                QSize(fontMetrics().averageCharWidth() * 76, fontMetrics().height() * 26));
    place.moveRight(std::min(place.right(), room.right() - 8));
    if (place.bottom() > room.bottom()) {
        place.moveTop(std::max(room.top(), place.top() - anchor->height() - place.height()));
    }
    setGeometry(place);
    m_search->installEventFilter(this);
    m_list->installEventFilter(this);
    m_search->setFocus();
    connect(m_search, &QLineEdit::textChanged, this, &ColumnChooser::list);
    connect(m_list, &QTreeView::clicked, this, [this](const QModelIndex& index) { take(index.row()); });
    list();
}

bool ColumnChooser::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter || (key == Qt::Key_Space && watched == m_list)) {
        take(currentRowOf(*m_list));
        return true;
    }
    return watched == m_search && (key == Qt::Key_Up || key == Qt::Key_Down) &&
           QCoreApplication::sendEvent(m_list, event);
}

void ColumnChooser::list() {
    constexpr std::size_t mostListed = 300;
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    int unlisted = 0;
    m_list->clear();
    m_listed.clear();
    for (const auto& [one, title] : m_offered) {
        if (!std::ranges::all_of(words,
                                 [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); })) {
            continue;
        }
        if (m_listed.size() == mostListed) {
            ++unlisted;
            continue;
        }
        auto* item = new QTreeWidgetItem(m_list, {title, kindText(one)});
        item->setForeground(1, theme().muted);
        item->setToolTip(0, asToolTip(title));
        // The whole row ticks, and not only its box.
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        m_listed.push_back(one);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_note->setText(unlisted > 0 ? tr("%n more: type to find them", nullptr, unlisted) : QString());
    showTicks();
}

void ColumnChooser::take(int row) {
    if (row < 0) {
        return;
    }
    const api::TrialColumn& one = m_listed.at(row);
    if (!m_chosen) {
        close();
        m_onChange({one});
        return;
    }
    if (std::erase(*m_chosen, one) == 0 && m_chosen->size() < mostChosen) {
        m_chosen->push_back(one);
    }
    // None would mean the usual ones.
    if (m_chosen->empty()) {
        m_chosen->push_back(one);
    }
    showTicks();
    m_onChange(*m_chosen);
}

void ColumnChooser::takeAllFound() {
    for (const api::TrialColumn& one : m_listed) {
        if (m_chosen->size() < mostChosen && std::ranges::count(*m_chosen, one) == 0) {
            m_chosen->push_back(one);
        }
    }
    showTicks();
    m_onChange(*m_chosen);
}

void ColumnChooser::showTicks() {
    for (int row = 0; m_chosen && row < std::ssize(m_listed); ++row) {
        m_list->topLevelItem(row)->setCheckState(0, std::ranges::count(*m_chosen, m_listed[row]) > 0 ? Qt::Checked
                                                                                                     : Qt::Unchecked);
    }
    if (m_chosen && m_chosen->size() >= mostChosen) {
        m_note->setText(tr("At most %1 can be shown.").arg(mostChosen));
    }
}

ColumnBox::ColumnBox(const QString& name, const ColumnTitles& titles, QString pattern)
    : m_titles(titles), m_pattern(std::move(pattern)) {
    setAccessibleName(name);
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(fontMetrics().averageCharWidth() * 36);
    setMaxVisibleItems(20);
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(m_columns)) {
            Q_EMIT picked(api::TrialColumn(m_columns[index]));
            return;
        }
        setCurrentIndex(m_current);
        ColumnChooser::pickOne(this, m_titles, m_titles.offered(),
                               [this](const api::TrialColumn& one) { Q_EMIT picked(one); });
    });
}

void ColumnBox::setColumns(std::vector<api::TrialColumn> likely, const api::TrialColumn& current) {
    m_columns = std::move(likely);
    m_current = static_cast<int>(std::ranges::find(m_columns, current) - m_columns.begin());
    if (m_current == std::ssize(m_columns)) {
        m_columns.push_back(current);
    }
    QStringList texts;
    std::ranges::for_each(m_columns, [&](const auto& one) { texts << m_pattern.arg(m_titles.titleOf(one)); });
    // An open list stays as it is while trials report.
    if (std::exchange(m_texts, texts) != texts) {
        clear();
        addItems(texts << tr("Another column…"));
    }
    if (currentIndex() != m_current) {
        setCurrentIndex(m_current);
    }
}

} // namespace thresher::gui
