#pragma once

#include "gui/look/widgets.h"
#include "gui/pages/media/content.h"

class QStackedLayout;

namespace thresher::gui {

class HistogramView;
class PictureView;
class Placeholder;
class SheetView;

/// Shows a Content of any kind, or why there is none. Text never counts as HTML.
class ContentView : public QWidget {
    Q_OBJECT

public:
    /// With `zooms`, a picture can be zoomed and panned.
    explicit ContentView(bool zooms);

    void showContent(const SharedContent& content);
    /// The same as `HistogramView::setHistograms`.
    void showHistograms(std::map<std::int64_t, SharedContent> histograms, std::int64_t chosen, const QColor& colour);
    /// A picture stays meanwhile, faintly, so that stepping does not flicker.
    void showLoading(bool keepsPicture);
    void showMessage(const QString& iconName, const QString& title, const QString& text = {},
                     const QString& remedy = {}, Callback onRemedy = {});

Q_SIGNALS:
    void retryWanted();
    void stepPicked(std::int64_t step);

private:
    /// Each view is made when it is first needed.
    template <class View, class Make>
    View& raise(View*& view, Make make);

    bool m_zooms;
    SharedContent m_content;
    QStackedLayout* m_stack;
    QWidget* m_blank;
    Placeholder* m_placeholder;
    LineLabel* m_note;
    PictureView* m_picture = nullptr;
    HistogramView* m_histograms = nullptr;
    SheetView* m_sheet = nullptr;
    QPlainTextEdit* m_text = nullptr;
};

} // namespace thresher::gui
