#include "gui/models/leaderboard.h"

#include "gui/look/display.h"

namespace thresher::gui {

Leaderboard::Leaderboard(Session& session, QObject* parent)
    : QSortFilterProxyModel(parent), m_view(session, nullptr), m_lengths(session, m_trials) {
    setSourceModel(&m_trials);
    // The proxy always sorts by its first column, and `lessThan` knows what the user has chosen. It forgets that column
    // when columns come or go while the first trial is not shown.
    connect(&m_trials, &TrialModel::columnsChanged, this, [this] { QSortFilterProxyModel::sort(0); });
    connect(&m_trials, &TrialModel::dataChanged, this, &Leaderboard::announceChange);
    connect(&m_trials, &TrialModel::rowsInserted, this, &Leaderboard::announceChange);
    connect(&m_trials, &TrialModel::modelReset, this, &Leaderboard::announceChange);
    connect(&m_trials, &TrialModel::namesGrew, this, [this] {
        if (parseFilter()) {
            invalidate();
            announceChange();
        }
    });
    connect(&m_lengths, &EqualLengths::arrived, this, &Leaderboard::announceChange);
    connect(&m_view, &ViewState::replaced, this, &Leaderboard::takeSetUp);
    connect(this, &Leaderboard::setUpChanged, this, &Leaderboard::announceChange);
    connect(this, &Leaderboard::selectionChanged, this, &Leaderboard::changed);
}

void Leaderboard::reset(const api::ExperimentView& experiment) {
    // The same experiment is reset when its results or its space have changed, and with them what was brushed.
    if (experiment.id == m_trials.experiment().id) {
        setBrushes({});
    }
    m_config.reset();
    select({});
    m_trials.reset(experiment);
    m_view.open({"experiment", experiment.id});
    takeSetUp();
}

void Leaderboard::apply(const std::vector<api::TrialView>& trials) {
    // The proxy takes linear time to put one row in its place, so many are sorted at once, afterwards.
    constexpr int few = 32;
    if (std::ranges::count(trials, m_trials.experiment().id, &api::TrialView::experiment) <= few) {
        m_trials.apply(trials);
        return;
    }
    setDynamicSortFilter(false);
    m_trials.apply(trials);
    setDynamicSortFilter(true);
    // Sorting does not filter the changed rows again.
    if (!m_filter.isEmpty() || !m_brushes.empty()) {
        invalidate();
    }
}

const TrialModel::Row& Leaderboard::at(int row) const {
    return m_trials.rows().at(mapToSource(index(row, 0)).row());
}

void Leaderboard::setConfig(ExperimentConfig config) {
    m_config = std::move(config);
    Q_EMIT changed();
}

Dimension Leaderboard::dimensionOf(const api::TrialColumn& column) const {
    return gui::dimensionOf(m_trials, m_config ? m_config->space : Space(), column);
}

QString Leaderboard::nameOf(TrialId trial) const {
    const int row = m_trials.rowOf(trial);
    const QString name = row < 0 ? QString() : textOf(m_trials.rows()[row].trial.marks.name).simplified();
    return name.isEmpty() ? nameText(trial) : name + " (" + idText(trial) + ")";
}

QString Leaderboard::detailsOf(TrialId trial) const {
    constexpr qsizetype mostLines = 12;
    const int row = m_trials.rowOf(trial);
    QStringList lines;
    for (const api::TrialColumn& column : m_trials.searched()) {
        if (const Json value = row < 0 ? Json() : m_trials.value(m_trials.rows()[row], column); !value.is_null()) {
            lines << m_trials.titleOf(column) + " = " + cellText(column, value);
        }
    }
    return lines.size() > mostLines ? lines.first(mostLines).join('\n') + "\n…" : lines.join('\n');
}

void Leaderboard::chooseColumns(const std::vector<api::TrialColumn>& columns) {
    m_view.set("table.columns", columns.empty() ? Json() : Json(columns));
    m_trials.chooseColumns(columns);
}

PlainTable Leaderboard::plainTable() const {
    std::vector<api::TrialColumn> columns = m_trials.columns();
    std::erase(columns, curveColumn);
    // On screen, names stand in the trial's own column.
    if (const api::TrialColumn name{ColumnKind::Name};
        std::ranges::count(columns, name) == 0 &&
        std::ranges::any_of(shown(), [](const auto* row) { return !row->trial.marks.name.empty(); })) {
        columns.insert(columns.begin() + 1, name);
    }
    return PlainTable::of(m_trials.titles(), columns, rowCount(),
                          [this](int row, const api::TrialColumn& column) { return m_trials.value(at(row), column); });
}

void Leaderboard::sort(int column, Qt::SortOrder order) {
    const bool isDescending = order == Qt::DescendingOrder;
    if (column < 0 || column >= m_trials.columnCount() ||
        (m_trials.columns()[column] == m_sortedBy && isDescending == m_isDescending)) {
        return;
    }
    m_sortedBy = m_trials.columns()[column];
    m_isDescending = isDescending;
    m_view.set("table.sortedBy", m_sortedBy);
    m_view.set("table.isDescending", m_isDescending);
    m_trials.keySortingBy(m_sortedBy);
    invalidate();
    Q_EMIT setUpChanged();
}

QString Leaderboard::setFilterText(const QString& text) {
    m_filterText = text;
    m_view.set("filter", text.isEmpty() ? Json() : Json(text.toStdString()));
    if (parseFilter()) {
        // Not by rows: the proxy removes each gap between them apart, which takes seconds for thousands.
        invalidate();
    }
    Q_EMIT filterTextChanged();
    Q_EMIT setUpChanged();
    return m_filter.problem();
}

void Leaderboard::setBrushes(Brushes brushes) {
    m_brushes = std::move(brushes);
    m_view.set("brushes", storedFormOf(m_brushes));
    invalidate();
    Q_EMIT setUpChanged();
}

bool Leaderboard::isInBrushes(const TrialModel::Row& row) const {
    return std::ranges::all_of(m_brushes, [&](const auto& entry) {
        return entry.second.range.contains(entry.second.dimension.place(m_trials.value(row, entry.first)));
    });
}

Leaderboard::Rows Leaderboard::shown(bool appliesBrushes) const {
    Rows rows;
    for (const TrialModel::Row& row : m_trials.rows()) {
        if (passesFilter(row) && (!appliesBrushes || isInBrushes(row))) {
            rows.push_back(&row);
        }
    }
    std::ranges::sort(rows, {}, [](const TrialModel::Row* row) { return std::tie(row->rank, row->trial.id); });
    return rows;
}

Leaderboard::Rows Leaderboard::charted(bool appliesBrushes) const {
    Rows rows = shown(appliesBrushes);
    std::erase_if(rows, [](const TrialModel::Row* row) { return row->trial.marks.isHidden; });
    return rows;
}

void Leaderboard::select(std::set<TrialId> trials) {
    if (trials != m_selected) {
        m_selected = std::move(trials);
        Q_EMIT selectionChanged();
    }
}

void Leaderboard::pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers) {
    std::set<TrialId> trials = modifiers.testFlag(Qt::ControlModifier) ? m_selected : std::set<TrialId>();
    if (trial && trials.erase(*trial) == 0) {
        trials.insert(*trial);
    }
    select(std::move(trials));
}

const ColourScale& Leaderboard::colours() const {
    if (!m_colours) {
        m_colours = m_grouping ? ColourScale(groups()) : ColourScale(m_trials, m_colouredBy);
    }
    return *m_colours;
}

void Leaderboard::colourBy(const api::TrialColumn& column) {
    m_colouredBy = column;
    m_view.set("colour", column);
    Q_EMIT setUpChanged();
}

void Leaderboard::setGrouping(std::optional<Grouping> grouping) {
    m_grouping = std::move(grouping);
    m_view.set("grouping", m_grouping ? Json(*m_grouping) : Json());
    Q_EMIT setUpChanged();
}

const std::vector<TrialGroup>& Leaderboard::groups() const {
    if (m_groups || !m_grouping) {
        return m_groups ? *m_groups : m_groups.emplace();
    }
    std::vector<api::TrialColumn> columns{m_grouping->column};
    if (m_grouping->groupsByOthers) {
        columns = m_trials.searched();
        std::erase(columns, m_grouping->column);
    }
    const Rows rows = charted();
    const auto values = m_lengths.valuesAt(groupStep(), rows);
    std::vector<GroupMember> members;
    for (const TrialModel::Row* row : rows) {
        const api::TrialView& trial = row->trial;
        GroupMember member{trial.id,
                           {},
                           values[members.size()],
                           trial.state == TrialState::Failed,
                           trial.last && !std::isfinite(trial.last->value)};
        std::ranges::for_each(columns, [&](const auto& one) { member.cells.push_back(m_trials.value(*row, one)); });
        members.push_back(std::move(member));
    }
    return m_groups.emplace(
        groupsOf(members, columns, m_trials.titles(), experiment().smallerIsBetter, !m_grouping->groupsByOthers));
}

std::int64_t Leaderboard::groupStep() const {
    return m_grouping && m_grouping->step ? *m_grouping->step : m_lengths.usualStep();
}

bool Leaderboard::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    return passesFilter(m_trials.rows()[row]) && isInBrushes(m_trials.rows()[row]);
}

/// It reads the rows themselves, since going through `data` would take ten times as long. Equal cells keep the order of
/// their ranks, however often the rows change.
bool Leaderboard::lessThan(const QModelIndex& one, const QModelIndex& other) const {
    const TrialModel::Row& left = m_trials.rows()[one.row()];
    const TrialModel::Row& right = m_trials.rows()[other.row()];
    const auto isBetter = [&] { return std::tie(left.rank, left.trial.id) < std::tie(right.rank, right.trial.id); };
    if (m_sortedBy.kind == ColumnKind::Result) {
        const bool isTurned =
            m_isDescending && left.rank.isRanked() && right.rank.isRanked() && left.rank != right.rank;
        return isBetter() != isTurned;
    }
    if (left.sortKey == right.sortKey) {
        return isBetter();
    }
    if (left.sortKey.is_null() || right.sortKey.is_null()) {
        return right.sortKey.is_null();
    }
    return (left.sortKey < right.sortKey) != m_isDescending;
}

void Leaderboard::takeSetUp() {
    const api::TrialColumn result{ColumnKind::Result};
    m_filterText = textOf(m_view.get<std::string>("filter"));
    parseFilter();
    m_brushes = brushesIn(m_view.get<Json>("brushes"), m_trials.titles());
    m_sortedBy = m_view.get("table.sortedBy", result);
    m_isDescending = m_view.get<bool>("table.isDescending");
    m_colouredBy = m_view.get("colour", result);
    m_grouping = m_view.get<std::optional<Grouping>>("grouping");
    m_trials.keySortingBy(m_sortedBy);
    invalidate();
    m_trials.chooseColumns(m_view.get<std::vector<api::TrialColumn>>("table.columns"));
    Q_EMIT filterTextChanged();
    Q_EMIT setUpChanged();
}

bool Leaderboard::parseFilter() {
    const TrialFilter before = std::exchange(m_filter, TrialFilter(m_filterText, m_trials.titles()));
    return before.terms() != m_filter.terms();
}

bool Leaderboard::passesFilter(const TrialModel::Row& row) const {
    return m_filter.accepts([&](const api::TrialColumn& column) { return m_trials.value(row, column); });
}

void Leaderboard::announceChange() {
    m_colours.reset();
    m_groups.reset();
    Q_EMIT changed();
}

} // namespace thresher::gui
