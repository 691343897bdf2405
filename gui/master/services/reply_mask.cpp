#include "gui/master/services/reply_mask.h"

#include "gui/api/cells.h"
#include "gui/api/masking.h"
#include "gui/master/store/stored_rows.h"
#include "gui/master/store/stored_secrets.h"

namespace thresher {
namespace {

void maskArguments(Message& message, const Secrets& secrets) {
    message.args = secrets.maskedJson(std::move(message.args));
}

/// It stays JSON, also where a secret is a number.
void maskJsonText(std::string& text, const Secrets& secrets) {
    if (secrets.masked(text) != text) {
        text = toStrictJson(secrets.maskedJson(parseJson(text)));
    }
}

} // namespace

template <class View>
void ReplyMask::maskEach(std::vector<View>& views) {
    for (View& view : views) {
        mask(view);
    }
}

void ReplyMask::apply(api::Reply& reply) {
    maskServers(reply);
    std::visit(
        Overloaded{[&](api::Changes& changes) {
                       maskEach(changes.experiments);
                       maskEach(changes.trials);
                   },
                   [&](api::TrialDetail& detail) {
                       mask(detail.trial);
                       maskEach(detail.runs);
                   },
                   [&](api::ExperimentView& experiment) { mask(experiment); },
                   [&](api::Experiments& list) { maskEach(list.experiments); },
                   [&](api::Trials& list) { maskEach(list.trials); }, [&](api::Runs& list) { maskEach(list.runs); },
                   [&](api::CheckpointView& checkpoint) { mask(checkpoint); },
                   [&](api::Checkpoints& list) { maskEach(list.checkpoints); }, [](auto& /*withoutScriptsText*/) {}},
        reply);
}

const Secrets& ReplyMask::hiddenIn(ExperimentId id) {
    const auto [hidden, isNew] = m_hidden.try_emplace(id);
    if (!isNew) {
        return hidden->second;
    }
    Rows row = m_database.query("SELECT body, snapshot FROM experiments WHERE id = ?", id);
    if (row.next()) {
        // Of a damaged record, the code is still known.
        const Experiment experiment =
            unpackRow<Experiment>(row.bytes(0)).value_or(Experiment{.snapshot = std::string(row.bytes(1))});
        if (experiment.owner != m_person) {
            hidden->second = secretsOf(m_database, experiment).values;
        }
    }
    return hidden->second;
}

const Secrets& ReplyMask::hiddenIn(TrialId id) {
    return hiddenIn(ExperimentId{m_database.integer("SELECT experiment FROM trials WHERE id = ?", id).value_or(0)});
}

void ReplyMask::mask(api::LogPage& page, const Secrets& secrets) {
    for (LogChunk& chunk : page.chunks) {
        chunk.lines = secrets.masked(chunk.lines);
        maskArguments(chunk.note, secrets);
    }
}

void ReplyMask::mask(api::Config& config, const Secrets& secrets) {
    config = masked(std::move(config), secrets);
}

void ReplyMask::mask(api::TrialColumns& table, const std::vector<api::TrialColumn>& columns) {
    using enum api::TrialColumn::Kind;
    const api::Cells trials(table.trials);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].kind != Option && columns[column].kind != Reason) {
            continue;
        }
        // Anew, so that no value stays behind that no cell has.
        const api::Cells plain(table.columns[column]);
        api::Cells masked(plain.size());
        for (std::size_t row = 0; row < plain.size(); ++row) {
            if (const Json cell = plain.at(row); !cell.is_null()) {
                masked.set(row, hiddenIn(trials.at(row).get<TrialId>()).maskedJson(cell));
            }
        }
        table.columns[column] = masked.packed();
    }
}

// A view with none of a script's text is passed over, so that a list does not unpack every experiment's code.

void ReplyMask::mask(api::ExperimentView& experiment) {
    if (experiment.reason.args.empty() && experiment.warnings.empty() && !experiment.question) {
        return;
    }
    const Secrets& secrets = hiddenIn(experiment.id);
    maskArguments(experiment.reason, secrets);
    for (Message& warning : experiment.warnings) {
        maskArguments(warning, secrets);
    }
    if (std::optional<RunQuestion>& question = experiment.question) {
        question->lines = secrets.maskedJson(question->lines);
        for (RunQuestion::Choice& choice : question->choices) {
            choice.lines = secrets.maskedJson(choice.lines);
        }
    }
}

void ReplyMask::mask(api::TrialView& trial) {
    if (trial.reason.args.empty() && trial.liveLines.empty() && trial.metadata.empty() && trial.options.empty()) {
        return;
    }
    const Secrets& secrets = hiddenIn(trial.experiment);
    maskArguments(trial.reason, secrets);
    trial.liveLines = secrets.masked(trial.liveLines);
    maskJsonText(trial.metadata, secrets);
    maskJsonText(trial.options, secrets);
}

void ReplyMask::mask(api::RunView& run) {
    if (run.exit && !run.exit->cause.args.empty()) {
        maskArguments(run.exit->cause, hiddenIn(run.id.trial));
    }
}

void ReplyMask::mask(api::CheckpointView& checkpoint) {
    maskJsonText(checkpoint.metadata, hiddenIn(checkpoint.experiment));
}

} // namespace thresher
