#pragma once

#include "gui/charts/figure_export.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QTreeWidget;

namespace thresher::gui {

/// What an exported figure shows: its titles, its legend, and how much besides the curves.
class FigureOptions : public QWidget {
    Q_OBJECT

public:
    explicit FigureOptions(const Figure& figure);

    /// The sheet has the figure that these options were made for.
    void applyTo(FigureExport& sheet) const;

Q_SIGNALS:
    void changed();

private:
    /// One with a key is remembered.
    QCheckBox* makeSwitch(const QString& text, const QString& key, bool isOn, bool applies);
    void listLegend(const Figure& figure);
    /// One for each row of the list, as the figure will have it.
    [[nodiscard]] std::vector<LegendEntry> entries() const;
    [[nodiscard]] bool isTicked(std::size_t place) const;
    void showColours();

    QLineEdit* m_xTitle;
    QLineEdit* m_yTitle;
    QTreeWidget* m_legend;
    QCheckBox* m_hasRules;
    QCheckBox* m_hasMarks;
    QCheckBox* m_hasUnselected;
    QCheckBox* m_hasStyles;
    QCheckBox* m_recolours;
    /// For each row of the list: its colour on screen, and whether its trial is selected.
    std::vector<std::pair<QColor, bool>> m_rows;
};

} // namespace thresher::gui
