#pragma once

#include "gui/charts/figure_export.h"
#include "gui/session/session.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QToolButton;

namespace thresher::gui {

class FigureOptions;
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
    /// A drawing has no CSV.
    ExportDialog(Session& session, const Drawing& drawing, QWidget* parent);

private:
    ExportDialog(Session& session, FigureExport sheet, WriteCsv writeCsv, QWidget* parent);

    QWidget* makeOptions();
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
    FigureOptions* m_figure;
    QLabel* m_preview;
    QLineEdit* m_path;
    NoticeBar* m_notice;
    QPushButton* m_saveButton;
    QWidget* m_pictureOptions = nullptr;
    QTimer m_changes;
    /// Counts the previews, so that one which a newer has overtaken is dropped.
    int m_previews = 0;
};

/// A button that opens the dialog for that plot.
QToolButton* makeExportButton(Session& session, Plot* plot, const std::function<ExportDialog::WriteCsv()>& csv = {});
/// The same for a chart that paints itself. It is asked for its drawing at each click.
QToolButton* makeExportButton(Session& session, QWidget* chart, const std::function<Drawing()>& drawing);

} // namespace thresher::gui
