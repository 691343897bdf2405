#include "gui/pages/shared/mark_actions.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/request_dialog.h"

#include <QAction>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace thresher::gui {
namespace {

/// One trial's marks are shown to be edited. For many the fields are empty, and only what is filled in changes.
class MarksDialog : public RequestDialog {
public:
    MarksDialog(Session& session, std::vector<TrialId> trials, TrialMarks marks, QWidget* parent)
        : RequestDialog(parent,
                        trials.size() == 1 ? nameText(trials.front())
                                           : MarkActions::tr("%n trial(s)", nullptr, static_cast<int>(trials.size())),
                        trials.size() == 1 ? MarkActions::tr("Tags are separated by commas.")
                                           : MarkActions::tr("Tags are separated by commas. A name or notes replace "
                                                             "those of each trial; an empty field changes nothing."),
                        MarkActions::tr("Save")),
          m_session(session), m_trials(std::move(trials)), m_marks(std::move(marks)) {
        m_name->setText(textOf(m_marks.name));
        m_notes->setAccessibleName(MarkActions::tr("Notes"));
        m_notes->setPlainText(textOf(m_marks.notes));
        m_notes->setTabChangesFocus(true);
        m_notes->setFixedHeight(fontMetrics().height() * 7);
        QStringList tags;
        std::ranges::for_each(m_marks.tags, [&](const std::string& tag) { tags << textOf(tag); });
        m_tags->setText(tags.join(", "));
        addRow(m_name->accessibleName(), m_name);
        addRow(m_tags->accessibleName(), m_tags);
        if (m_trials.size() > 1) {
            m_untags = makeField(MarkActions::tr("Remove tags"));
            addRow(m_untags->accessibleName(), m_untags);
        }
        addRow(m_notes->accessibleName(), m_notes);
        m_name->setFocus();
    }

    [[nodiscard]] bool hasTags() const { return !labelsIn(m_tags->text()).empty(); }

protected:
    void send() override {
        // Only what was edited, so that a change made elsewhere meanwhile stays.
        api::MarkTrials request{m_trials};
        if (const std::string name = m_name->text().trimmed().toStdString(); name != m_marks.name) {
            request.name = name;
        }
        if (m_notes->document()->isModified()) {
            request.notes = m_notes->toPlainText().toStdString();
        }
        if (m_untags != nullptr && request.notes == "") {
            request.notes.reset();
        }
        if (m_untags != nullptr || m_tags->isModified()) {
            request.addedTags = labelsIn(m_tags->text());
            request.removedTags = m_untags != nullptr ? labelsIn(m_untags->text()) : m_marks.tags;
        }
        m_session.request(std::move(request), this, [this](const api::Done& /*done*/) { accept(); }, awaitReply());
    }

private:
    Session& m_session;
    std::vector<TrialId> m_trials;
    TrialMarks m_marks;
    QLineEdit* m_name = makeField(MarkActions::tr("Name"));
    QLineEdit* m_tags = makeField(m_trials.size() == 1 ? MarkActions::tr("Tags") : MarkActions::tr("Add tags"));
    QLineEdit* m_untags = nullptr;
    QPlainTextEdit* m_notes = new QPlainTextEdit;
};

} // namespace

MarkActions::MarkActions(Session& session, QWidget* table)
    : QObject(table), m_session(session), m_table(table),
      m_edit(makeAction(
          this, tr("Name, tags and notes…"), "tag", [this] { edit(); }, Qt::Key_F2)),
      m_star(makeAction(
          this, {}, "star", [this] { star(m_trials, !m_areStarred); }, Qt::Key_S)),
      m_hide(makeAction(this, {}, "eye", [this] { hide(m_trials, !m_areHidden); }, Qt::Key_H)) {
    for (QAction* action : all()) {
        action->setShortcutContext(Qt::WidgetShortcut);
    }
    setTrials({}, false, false);
}

void MarkActions::setTrials(std::vector<TrialId> trials, bool areStarred, bool areHidden) {
    m_trials = std::move(trials);
    m_areStarred = areStarred && !m_trials.empty();
    m_areHidden = areHidden && !m_trials.empty();
    m_star->setText(m_areStarred ? tr("Remove the star") : tr("Add a star"));
    m_hide->setText(m_areHidden ? tr("Show in the charts") : tr("Hide from the charts"));
    for (QAction* action : all()) {
        action->setEnabled(!m_trials.empty());
    }
}

void MarkActions::star(std::vector<TrialId> trials, bool isStarred) {
    m_session.requestUntilAnswered(api::MarkTrials{.trials = std::move(trials), .isStarred = isStarred}, this);
}

void MarkActions::hide(std::vector<TrialId> trials, bool isHidden) {
    m_session.requestUntilAnswered(api::MarkTrials{.trials = std::move(trials), .isHidden = isHidden}, this);
}

void MarkActions::edit() {
    const auto open = [this, trials = m_trials](const TrialMarks& marks) {
        auto* dialog = new MarksDialog(m_session, trials, marks, m_table->window());
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            if (dialog->hasTags()) {
                Q_EMIT tagged();
            }
        });
        dialog->open();
    };
    if (m_trials.size() == 1) {
        m_session.request(api::GetTrial{m_trials.front()}, this,
                          [open](const api::TrialDetail& detail) { open(detail.trial.marks); });
    } else {
        open({});
    }
}

} // namespace thresher::gui
