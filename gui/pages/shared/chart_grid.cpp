#include "gui/pages/shared/chart_grid.h"

#include "gui/look/flat_style.h"

#include <QApplication>
#include <QScrollBar>

namespace thresher::gui {

/// Opens and closes a section.
class SectionHeader : public QAbstractButton {
public:
    explicit SectionHeader(QWidget* parent) : QAbstractButton(parent) { setCursor(Qt::PointingHandCursor); }

    [[nodiscard]] const std::string& key() const { return m_key; }

    void setRow(const GridRow& row) {
        m_key = row.section->key;
        m_title = row.section->title().simplified();
        m_count = row.count;
        m_isOpen = row.isOpen;
        setText(QString(m_title).replace('&', "&&"));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            paintPanel(painter, rect(), {}, theme().accent, 4);
        }
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(10, height() / 2.0);
        painter.rotate(m_isOpen ? 0 : -90);
        painter.setPen(QPen(theme().muted, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF{{-4, -2}, {0, 2}, {4, -2}});
        painter.restore();
        QFont bold = font();
        bold.setWeight(QFont::DemiBold);
        painter.setFont(bold);
        painter.setPen(theme().text);
        QRect written;
        painter.drawText(rect().adjusted(22, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(m_title, Qt::ElideRight, width() - 90), &written);
        painter.setFont(font());
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(written.right() + 8, 0, 0, 0), Qt::AlignVCenter, QLocale().toString(m_count));
    }

private:
    std::string m_key;
    QString m_title;
    int m_count = 0;
    bool m_isOpen = true;
};

ChartGrid::ChartGrid(Session& session, CurveState& state) : m_session(session), m_state(state) {
    setAccessibleName(tr("Charts"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Its arrival would rescale every chart.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(24);
    viewport()->setBackgroundRole(QPalette::Window);
    setMinimumHeight(110);
    connect(&state, &CurveState::settingsChanged, this, &ChartGrid::arrange);
    connect(&state, &CurveState::changed, this, [this] {
        if (m_hasSources == m_state.content().sources.empty()) {
            arrange();
        }
    });
}

void ChartGrid::setCatalog(std::vector<ChartSection> catalog) {
    if (catalog != m_catalog) {
        m_catalog = std::move(catalog);
        arrange();
    }
}

void ChartGrid::startOver() {
    m_leftAt.reset();
    setCatalog({});
}

void ChartGrid::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ChartGrid::scrollContentsBy(int /*dx*/, int /*dy*/) {
    place();
}

void ChartGrid::arrange() {
    m_hasSources = !m_state.content().sources.empty();
    m_rows = m_hasSources ? rowsOf(m_catalog, m_state.settings(), viewport()->size(), fontMetrics().height() + 8)
                          : std::vector<GridRow>();
    QScrollBar& bar = *verticalScrollBar();
    const bool isFullSize = !m_state.settings().fullSize.empty();
    const int position = isFullSize ? bar.value() : std::exchange(m_leftAt, {}).value_or(bar.value());
    if (isFullSize && !m_leftAt) {
        m_leftAt = position;
    }
    bar.setPageStep(viewport()->height());
    bar.setRange(0, m_rows.empty() ? 0 : std::max(0, m_rows.back().top + m_rows.back().height - viewport()->height()));
    bar.setValue(position);
    place();
    Q_EMIT arranged();
}

void ChartGrid::place() {
    const int top = verticalScrollBar()->value();
    const auto first =
        std::ranges::upper_bound(m_rows, top, {}, [](const GridRow& row) { return row.top + row.height; });
    const std::span rows(first,
                         std::ranges::lower_bound(first, m_rows.end(), top + viewport()->height(), {}, &GridRow::top));
    std::vector<const ChartSpec*> specs;
    for (const GridRow& row : rows) {
        specs.insert(specs.end(), row.charts.begin(), row.charts.end());
    }
    m_inSight = chartsFor(specs);
    QWidgetList order{this};
    std::size_t headers = 0;
    auto chart = m_inSight.begin();
    const auto put = [&](QWidget* widget, const GridRow& row, int column) {
        widget->setGeometry(row.cell(column, viewport()->width()).translated(0, -top));
        widget->show();
    };
    for (const GridRow& row : rows) {
        if (row.charts.empty()) {
            SectionHeader* header = headerAt(headers++);
            header->setRow(row);
            put(header, row, 0);
            order << header;
        }
        for (int column = 0; column < std::ssize(row.charts); ++column, ++chart) {
            put(*chart, row, column);
            order << (*chart)->inputs();
        }
    }
    std::for_each(m_headers.begin() + static_cast<std::ptrdiff_t>(headers), m_headers.end(),
                  std::mem_fn(&QWidget::hide));
    for (qsizetype index = 1; order != m_tabOrder && index < order.size(); ++index) {
        setTabOrder(order[index - 1], order[index]);
    }
    m_tabOrder = order;
}

std::vector<CurveChart*> ChartGrid::chartsFor(const std::vector<const ChartSpec*>& specs) {
    std::vector<CurveChart*> charts(specs.size());
    std::vector<CurveChart*> spare;
    for (CurveChart* chart : m_pool) {
        const auto kept = std::ranges::find_if(specs, [&](const ChartSpec* spec) {
            return !chart->spec().series.empty() && spec->series.front() == chart->spec().series.front();
        });
        if (kept != specs.end()) {
            charts[kept - specs.begin()] = chart;
            continue;
        }
        if (chart->isAncestorOf(QApplication::focusWidget())) {
            setFocus();
        }
        spare.insert(spare.begin(), chart);
    }
    for (std::size_t index = 0; index < specs.size(); ++index) {
        if (charts[index] == nullptr && spare.empty()) {
            charts[index] = m_pool.emplace_back(new CurveChart(m_session, m_state));
            charts[index]->setParent(viewport());
            Q_EMIT chartMade(charts[index]);
        } else if (charts[index] == nullptr) {
            charts[index] = spare.back();
            spare.pop_back();
        }
        charts[index]->setSpec(*specs[index]);
    }
    for (CurveChart* chart : spare) {
        chart->hide();
        chart->setSpec({});
    }
    return charts;
}

SectionHeader* ChartGrid::headerAt(std::size_t index) {
    if (index == m_headers.size()) {
        SectionHeader* header = m_headers.emplace_back(new SectionHeader(viewport()));
        connect(header, &QAbstractButton::clicked, this, [this, header] {
            m_state.change([key = header->key()](CurveSettings& settings) {
                if (settings.collapsed.erase(key) == 0) {
                    settings.collapsed.insert(key);
                }
            });
        });
    }
    return m_headers[index];
}

} // namespace thresher::gui
