#pragma once

#include "gui/charts/figure_export.h"
#include "gui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;
class QTreeWidget;

namespace thresher::gui {

class NoticeBar;
class Plot;

/// Saves a chart as a figure, with a preview of it, or its data as CSV.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Called on another thread.
    using WriteCsv = std::function<void(Client&, std::ostream&)>;

    /// Without `writeCsv`, the CSV has the figure's dots.
    ExportDialog(Session& session, const Plot& plot, WriteCsv writeCsv, QWidget* parent);

private:
    QWidget* makeOptions();
    void listLegend();
    [[nodiscard]] FigureExport sheet() const;
    void followFormat();
    void showPreview();
    void browse();
    void save(bool overwrites);

    Session& m_session;
    FigureExport m_sheet;
    WriteCsv m_writeCsv;
    QComboBox* m_format;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QSpinBox* m_points = nullptr;
    QSpinBox* m_dpi = nullptr;
    QComboBox* m_font;
    QLineEdit* m_xTitle;
    QLineEdit* m_yTitle;
    QTreeWidget* m_legend;
    QCheckBox* m_recolours = nullptr;
    QLabel* m_preview;
    QLineEdit* m_path;
    NoticeBar* m_notice;
    QPushButton* m_saveButton;
    QWidget* m_figureOptions = nullptr;
    std::vector<QColor> m_colours;
    QTimer m_changes;
    /// Counts the previews, so that one which a newer has overtaken is dropped.
    int m_previews = 0;
};

/// A button that opens the dialog for that plot.
QToolButton* makeExportButton(Session& session, Plot* plot, const std::function<ExportDialog::WriteCsv()>& csv = {});

} // namespace thresher::gui
