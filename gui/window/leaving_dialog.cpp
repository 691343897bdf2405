#include "gui/window/leaving_dialog.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace thresher::gui {

std::vector<api::ExperimentView> LeavingDialog::concerned(AppContext& app) {
    std::vector<api::ExperimentView> active;
    // A master elsewhere does not depend on this machine.
    if (app.isAttached() && !app.session().workspace().attachment()) {
        std::ranges::copy_if(app.experiments().all(), std::back_inserter(active), [](const api::ExperimentView& one) {
            return !one.isTest && (one.state == ExperimentState::Active || !one.pendingOn.empty());
        });
    }
    return active;
}

LeavingDialog::LeavingDialog(AppContext& app, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Quit"));
    const auto experiments = concerned(app);
    QVBoxLayout* cards = column({});
    for (const api::ExperimentView& experiment : experiments) {
        cards->addWidget(new Card(column({new LineLabel(TextRole::Heading, textOf(experiment.name)),
                                          makeLabel(TextRole::Body, outlookOf(experiment))},
                                         4)));
    }
    cards->addStretch();
    auto* problem = new NoticeBar;
    const auto pauseAll = [&app, this, problem, experiments] {
        const auto pause = [experiments](Client& client) {
            std::set<std::string> pendingOn;
            for (const api::ExperimentView& experiment : experiments) {
                if (client.call(api::GetExperiment{experiment.id}).state == ExperimentState::Active) {
                    const auto paused = client.call(api::ChangeExperiment{experiment.id, api::Action::Pause});
                    pendingOn.insert(paused.pendingOn.begin(), paused.pendingOn.end());
                }
            }
            return std::vector(pendingOn.begin(), pendingOn.end());
        };
        const auto onPaused = [this, problem](const std::vector<std::string>& pendingOn) {
            if (pendingOn.empty()) {
                accept();
            } else {
                problem->report(
                    tr("%1 cannot be reached, and goes on until it has heard of the pause.").arg(listText(pendingOn)),
                    NoticeBar::Tone::Warning);
            }
        };
        app.session().work(this, pause, onPaused, [problem](const Message& error) { problem->report(textOf(error)); });
    };
    QPushButton* quit = makePrimaryButton(tr("Quit, and let them go on"), {}, [this] { accept(); });
    layOutPage(*this, {makeLabel(TextRole::Title, tr("Your searches go on")),
                       {makeScrollArea(widgetOf(cards)), 1},
                       problem,
                       row({makeButton(tr("Pause them, and quit"), "pause", pauseAll),
                            {},
                            makeButton(tr("Stay"), {}, [this] { reject(); }),
                            quit})});
    quit->setDefault(true);
    quit->setFocus();
    resize(640, 130 + (85 * static_cast<int>(std::min<std::size_t>(experiments.size(), 4))));
}

QString LeavingDialog::outlookOf(const api::ExperimentView& experiment) {
    if (!experiment.pendingOn.empty()) {
        return tr("%1 cannot be reached, and goes on until it has heard of the pause.")
            .arg(listText(experiment.pendingOn));
    }
    std::vector<std::string> servers = experiment.goesOnAloneOn;
    const bool isHere = std::erase(servers, localAgentName) > 0;
    QString where = tr("It needs the master to start trials, and that runs only while this machine is awake.");
    if (!servers.empty()) {
        where = tr("It goes on by itself on %1, also while this machine sleeps.").arg(listText(servers));
    } else if (isHere) {
        where = tr("It runs on this machine, for as long as that is awake.");
    }
    const QString left = experiment.secondsLeft ? tr("About %1 are left.").arg(durationText(*experiment.secondsLeft))
                                                : tr("It is too early to say for how long.");
    return where + " " + left +
           (experiment.cannotResume ? " " + textOf(Message{"experiment.cannot_resume"}) : QString());
}

} // namespace thresher::gui
