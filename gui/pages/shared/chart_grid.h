#pragma once

#include "gui/pages/shared/curve_chart.h"
#include "gui/pages/shared/grid_rows.h"

#include <QAbstractScrollArea>

namespace thresher::gui {

class SectionHeader;

/// A page of charts in sections. Only those in sight exist, so its length costs nothing.
class ChartGrid : public QAbstractScrollArea {
    Q_OBJECT

public:
    ChartGrid(Session& session, CurveState& state);

    void setCatalog(std::vector<ChartSection> catalog);
    [[nodiscard]] const std::vector<ChartSection>& catalog() const { return m_catalog; }
    /// Makes the charts forget what they have loaded, and goes to the top.
    void startOver();
    /// Those in sight, in the order of reading.
    [[nodiscard]] const std::vector<CurveChart*>& charts() const { return m_inSight; }
    [[nodiscard]] bool isBlank() const { return m_rows.empty(); }

Q_SIGNALS:
    void chartMade(thresher::gui::CurveChart* chart);
    void arranged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void arrange();
    void place();
    /// Each in the chart that has it already, if there is one.
    std::vector<CurveChart*> chartsFor(const std::vector<const ChartSpec*>& specs);
    SectionHeader* headerAt(std::size_t index);

    Session& m_session;
    CurveState& m_state;
    std::vector<ChartSection> m_catalog;
    std::vector<GridRow> m_rows;
    std::vector<CurveChart*> m_pool;
    std::vector<CurveChart*> m_inSight;
    std::vector<SectionHeader*> m_headers;
    QWidgetList m_tabOrder;
    bool m_hasSources = false;
    /// Where the page stood before a chart took its place.
    std::optional<int> m_leftAt;
};

} // namespace thresher::gui
