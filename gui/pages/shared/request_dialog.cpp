#include "gui/pages/shared/request_dialog.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QScrollArea>

namespace thresher::gui {

RequestDialog::RequestDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& consent)
    : QDialog(parent), m_form(new QFormLayout), m_problem(new NoticeBar) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_consent = buttons->addButton(consent, QDialogButtonBox::AcceptRole);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    QScrollArea* area = makeScrollArea(widgetOf(m_form));
    area->setMinimumSize(fontMetrics().averageCharWidth() * 76, fontMetrics().height());
    layOutPage(
        *this,
        {makeTag(TextRole::Title, title), makeLabel(TextRole::Caption, explanation), {area, 1}, m_problem, buttons});
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &RequestDialog::send);
}

void RequestDialog::addRow(const QString& name, QWidget* field) {
    m_form->addRow(makeTag(TextRole::Body, name), field);
    // A scroll area asks for little, however much it holds.
    constexpr int mostLines = 30;
    const int line = fontMetrics().height();
    const int width = layout()->totalMinimumSize().width();
    resize(width,
           layout()->totalMinimumHeightForWidth(width) + std::min(m_form->sizeHint().height(), line * mostLines));
}

Session::OnError RequestDialog::awaitReply() {
    m_consent->setEnabled(false);
    return [this](const Message& error) {
        m_consent->setEnabled(true);
        showProblem(explain(error));
    };
}

void RequestDialog::showProblem(const QString& text) {
    const bool wasHidden = m_problem->isHidden();
    m_problem->report(text);
    if (wasHidden) {
        resize(width(), height() + m_problem->sizeHint().height());
    }
}

QString RequestDialog::explain(const Message& refusal) const {
    return textOf(refusal);
}

} // namespace thresher::gui
