#include "gui/pages/media/content_view.h"

#include "gui/look/placeholder.h"
#include "gui/pages/media/histogram_view.h"
#include "gui/pages/media/picture_view.h"
#include "gui/pages/media/sheet_view.h"

#include <QPlainTextEdit>
#include <QStackedLayout>

namespace thresher::gui {

ContentView::ContentView(bool zooms)
    : m_zooms(zooms), m_stack(new QStackedLayout), m_blank(new QWidget), m_placeholder(new Placeholder(m_blank)),
      m_note(new LineLabel(TextRole::Caption)) {
    setLayout(column({{m_stack, 1}, m_note}, 4));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_stack->addWidget(m_blank);
    m_note->hide();
}

template <class View, class Make>
View& ContentView::raise(View*& view, Make make) {
    if (view == nullptr) {
        view = make();
        m_stack->addWidget(view);
    }
    m_stack->setCurrentWidget(view);
    m_placeholder->hide();
    return *view;
}

void ContentView::showContent(const SharedContent& content) {
    if (const auto* absence = std::get_if<Absence>(&content->body)) {
        showMessage(absence->isPassing ? "error" : "file", tr("It cannot be shown"), absence->why,
                    absence->isPassing ? tr("Try again") : QString(), [this] { Q_EMIT retryWanted(); });
        return;
    }
    // Or a running trial's news would undo the reader's scrolling.
    if (std::exchange(m_content, content) == content) {
        return;
    }
    m_note->setText(content->note);
    m_note->setVisible(!content->note.isEmpty());
    if (const auto* picture = std::get_if<Picture>(&content->body)) {
        raise(m_picture, [this] { return new PictureView(m_zooms); }).setPicture(*picture, false);
    } else if (std::holds_alternative<Sheet>(content->body)) {
        raise(m_sheet, [] { return new SheetView; }).setSheet(content);
    } else if (const auto* text = std::get_if<QString>(&content->body)) {
        raise(m_text, [] { return makeTextView(tr("Text")); }).setPlainText(*text);
        m_text->setFrameShape(QFrame::NoFrame);
    }
}

void ContentView::showHistograms(std::map<std::int64_t, SharedContent> histograms, std::int64_t chosen,
                                 const QColor& colour) {
    m_content.reset();
    m_note->hide();
    raise(m_histograms, [this] {
        auto* view = new HistogramView;
        connect(view, &HistogramView::stepPicked, this, &ContentView::stepPicked);
        return view;
    }).setHistograms(std::move(histograms), chosen, colour);
}

void ContentView::showLoading(bool keepsPicture) {
    if (keepsPicture && m_stack->currentWidget() == m_picture) {
        m_content.reset();
        m_picture->setPicture(m_picture->picture(), true);
    } else {
        showMessage("clock", Placeholder::tr("Loading…"));
    }
}

void ContentView::showMessage(const QString& iconName, const QString& title, const QString& text, const QString& remedy,
                              Callback onRemedy) {
    m_content.reset();
    m_note->hide();
    m_stack->setCurrentWidget(m_blank);
    m_placeholder->showMessage(iconName, title, text, remedy, std::move(onRemedy));
}

} // namespace thresher::gui
