#include "gui/pages/shared/annotation_form.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace thresher::gui {

AnnotationForm::AnnotationForm(const QString& labelsTitle)
    : m_name(makeField(tr("Name"))), m_labels(makeField(labelsTitle, tr("With commas between them"))),
      m_notes(new QPlainTextEdit) {
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setPlaceholderText(tr("Saved as you type"));
    m_notes->setTabChangesFocus(true);
    m_notes->setMinimumHeight(fontMetrics().height() * 3);
    m_notes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    auto* form = new QGridLayout(this);
    form->setContentsMargins({});
    for (QWidget* input : std::initializer_list<QWidget*>{m_name, m_labels, m_notes}) {
        const int place = form->count() / 2;
        form->addWidget(makeTag(TextRole::Caption, input->accessibleName()), place, 0,
                        input == m_notes ? Qt::AlignTop : Qt::Alignment());
        form->addWidget(input, place, 1);
    }
    form->setRowStretch(2, 1);
    m_typing.setSingleShot(true);
    connect(&m_typing, &QTimer::timeout, this, &AnnotationForm::flush);
    connect(m_notes, &QPlainTextEdit::textChanged, this, [this] { m_typing.start(400); });
    connect(m_name, &QLineEdit::editingFinished, this, &AnnotationForm::flush);
    connect(m_labels, &QLineEdit::editingFinished, this, &AnnotationForm::flush);
}

void AnnotationForm::setSubject(const QString& subject, const Annotation& annotation, Save save) {
    const bool isOther = std::exchange(m_subject, subject) != subject;
    if (isOther) {
        flush();
    }
    m_save = std::move(save);
    if (isOther || !m_name->hasFocus()) {
        m_name->setText(textOf(m_saved.name = annotation.name));
    }
    if (isOther || !m_labels->hasFocus()) {
        m_labels->setText(listText(m_saved.labels = annotation.labels));
    }
    if (isOther || (!m_notes->hasFocus() && !m_typing.isActive() && m_saved.notes != annotation.notes)) {
        const QSignalBlocker quiet(m_notes);
        m_notes->setPlainText(textOf(m_saved.notes = annotation.notes));
    }
}

void AnnotationForm::flush() {
    m_typing.stop();
    // Only what was edited: a label with a comma in it would not come back from its field as it went in.
    const Annotation now{m_name->isModified() ? m_name->text().trimmed().toStdString() : m_saved.name,
                         m_labels->isModified() ? labelsIn(m_labels->text()) : m_saved.labels,
                         m_notes->document()->isModified() ? m_notes->toPlainText().toStdString() : m_saved.notes};
    if (m_save && now != m_saved) {
        m_save(std::exchange(m_saved, now), now);
    }
}

void AnnotationForm::hideEvent(QHideEvent* /*event*/) {
    flush();
}

} // namespace thresher::gui
