#include "gui/pages/comparison/comparison_notices.h"

#include "gui/look/floating_notices.h"

namespace thresher::gui {

ComparisonNotices::ComparisonNotices(Comparison& comparison, QWidget* page)
    : QObject(page), m_comparison(comparison), m_outcome(new NoticeBar), m_missing(new NoticeBar),
      m_members(comparison.members()) {
    new FloatingNotices(page, {m_missing, m_outcome});
    connect(&comparison, &Comparison::changed, this, [this] {
        if (std::exchange(m_members, m_comparison.members()) != m_comparison.members()) {
            m_outcome->hide();
        }
        showMissing();
    });
    connect(&comparison, &Comparison::refused, this, &ComparisonNotices::showRefusal);
    connect(&comparison, &Comparison::displaced, this, [this](int count, const Comparison::Members& before) {
        m_outcome->report(tr("%n trial(s) taken out of the comparison.", nullptr, count), NoticeBar::Tone::Good,
                          tr("Undo"), [this, before] { m_comparison.setMembers(before); });
    });
    showMissing();
}

void ComparisonNotices::showRefusal(Comparison::Members wanted) {
    const auto count = static_cast<int>(wanted.size());
    const QString text = tr("A comparison holds %1 trials, so there is no room for %n more.", nullptr, count)
                             .arg(Comparison::mostTrials);
    wanted.resize(std::min(count, Comparison::mostTrials));
    m_outcome->report(text, NoticeBar::Tone::Warning,
                      count > Comparison::mostTrials ? tr("Compare only the first %1").arg(Comparison::mostTrials)
                                                     : tr("Compare only those"),
                      [this, wanted] {
                          m_comparison.setMembers(wanted);
                          m_comparison.setGrouping({wanted.front().groups.empty() ? Comparison::Grouping::Kind::None
                                                                                  : Comparison::Grouping::Kind::Given});
                      });
}

void ComparisonNotices::showMissing() {
    const auto count = static_cast<int>(m_comparison.missing().size());
    m_missing->setNotice(count == 0 ? QString() : tr("%n trial(s) of deleted experiments left out.", nullptr, count),
                         NoticeBar::Tone::Warning, tr("Remove for good"),
                         [this] { m_comparison.remove(m_comparison.missing()); });
}

} // namespace thresher::gui
