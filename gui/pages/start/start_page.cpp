#include "gui/pages/start/start_page.h"

#include "gui/look/flat_style.h"
#include "gui/look/widgets.h"
#include "gui/pages/start/work_overview.h"

#include <QAction>
#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>

namespace thresher::gui {
namespace {

class DropZone : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(blend(theme().surface, theme().accent, 0.05));
        painter.setPen(QPen(blend(theme().surface, theme().accent, 0.55), 1.4, Qt::DashLine));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 10, 10);
    }
};

QLabel* centred(QLabel* label) {
    label->setAlignment(Qt::AlignCenter);
    return label;
}

QWidget* makeOffer(const QString& symbol, const QString& title, const QString& text, QPushButton* button) {
    return new Card(column({row({new Symbol(icon(symbol, &Theme::accent), 20), makeTag(TextRole::Heading, title), {}}),
                            makeLabel(TextRole::Caption, text),
                            {},
                            row({button, {}})}),
                    16);
}

QLayout* makeOpeners(const StartPage::Actions& actions) {
    QPushButton* openFolder =
        makePrimaryButton(actions.openFolder->text(), "folder", [action = actions.openFolder] { action->trigger(); });
    return row({openFolder, makeButton(actions.openConfig), makeButton(actions.runCommand)});
}

QWidget* makeLargeZone(const StartPage::Actions& actions) {
    auto* zone = new DropZone;
    zone->setLayout(column(
        {row({{}, new Symbol(icon("folder", &Theme::accent), 40), {}}),
         centred(makeLabel(TextRole::Heading, StartPage::tr("Drop your project's folder here"))),
         centred(makeLabel(
             TextRole::Caption,
             StartPage::tr("Or a YAML config, or a training script. You get a config to shape, test and start."))),
         row({{}, makeOpeners(actions), {}})}));
    zone->layout()->setContentsMargins(24, 24, 24, 24);
    return zone;
}

QWidget* makeSmallZone(const StartPage::Actions& actions) {
    auto* zone = new DropZone;
    zone->setLayout(
        row({{makeLabel(TextRole::Body, StartPage::tr("Drop your project's folder here")), 1}, makeOpeners(actions)}));
    zone->layout()->setContentsMargins(16, 12, 12, 12);
    return zone;
}

} // namespace

StartPage::StartPage(const Actions& actions) {
    AppContext& app = *actions.app;
    QWidget* forNewcomers =
        widgetOf(column({makeTag(TextRole::Title, tr("Start an experiment")), makeLargeZone(actions)}, 12));
    QWidget* forRegulars = widgetOf(column({makeTag(TextRole::Title, tr("Your experiments")), makeSmallZone(actions),
                                            new WorkOverview(app), makeTag(TextRole::Heading, tr("More to try"))},
                                           16));
    QVBoxLayout* all = column({{}, forNewcomers, forRegulars, makeOffers(actions), {}}, 12);
    QWidget* middle = widgetOf(all);
    layOutPage(*this, {makeScrollArea(widgetOf(row({{}, {middle, 100}, {}}, 0)))});
    const auto follow = [=, this, &app] {
        const bool isNew = std::ranges::all_of(
            app.experiments().all(), [](const api::ExperimentView& one) { return one.isTest || one.isArchived; });
        forNewcomers->setVisible(isNew);
        forRegulars->setVisible(!isNew);
        all->setStretch(0, isNew ? 1 : 0);
        middle->setMaximumWidth(fontMetrics().averageCharWidth() * (isNew ? 120 : 170));
    };
    connect(&app, &AppContext::experimentsChanged, this, follow);
    follow();
}

QLayout* StartPage::makeOffers(const Actions& actions) {
    const auto example = [this](const QString& name) {
        return makeButton(tr("Open the example"), "file", [this, name] { Q_EMIT exampleWanted(name); });
    };
    auto* offers = new QGridLayout;
    offers->setSpacing(12);
    offers->addWidget(
        makeOffer("play", tr("See a search at work"),
                  tr("ASHA over 24 small networks on Fashion-MNIST, on this machine. It takes a minute or two."),
                  makeButton(actions.runDemo)),
        0, 0);
    offers->addWidget(makeOffer("server", tr("Use your lab's GPUs"),
                                tr("Any server that you reach with ssh. It needs no root, and opens no port."),
                                makeButton(actions.addServer)),
                      0, 1);
    offers->addWidget(makeOffer("sliders", tr("A Python script"),
                                tr("Fifty lines that report metrics, save and resume. It needs only Python."),
                                example("python")),
                      1, 0);
    offers->addWidget(makeOffer("chip", tr("Several GPUs"),
                                tr("PyTorch's DistributedDataParallel, with each trial on two slots."), example("ddp")),
                      1, 1);
    offers->setColumnStretch(0, 1);
    offers->setColumnStretch(1, 1);
    return offers;
}

} // namespace thresher::gui
