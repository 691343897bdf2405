#include "gui/master/store/record_views.h"

namespace thresher {

api::TrialView viewOf(const Trial& trial) {
    api::TrialView view{.id = trial.id,
                        .experiment = trial.experiment,
                        .hparams = trial.hparams,
                        .seed = trial.seed,
                        .candidate = trial.candidate,
                        .state = trial.state,
                        .ending = trial.ending,
                        .reason = trial.reason,
                        .steps = trial.steps,
                        .best = trial.best,
                        .last = trial.last,
                        .result = trial.result,
                        .restarts = trial.restarts,
                        .attempts = trial.attempts,
                        .metadata = trial.metadata,
                        .revision = trial.revision,
                        .seeds = trial.seeds,
                        .recentScore = trial.recentScore,
                        .reach = trial.reach,
                        .axes = trial.axes,
                        .axis = trial.axis,
                        .options = trial.options,
                        .hasWrongArgument = trial.hasWrongArgument,
                        .summary = trial.summary,
                        .marks = trial.marks,
                        .runTimes = trial.runTimes};
    if (view.candidate.draw) {
        view.candidate.draw->point = nullptr;
    }
    return view;
}

api::RunPartView viewOf(const RunPart& part) {
    return {.agent = part.agent, .slots = part.slots, .gpus = part.gpus};
}

api::RunView viewOf(const Run& run) {
    return {.id = run.id,
            .agent = run.agent,
            .slots = run.slots,
            .gpus = run.gpus,
            .followers = viewOf(run.followers),
            .started = run.started,
            .checkpoint = run.checkpoint,
            .resumeStep = run.resumeStep,
            .firstStep = run.firstStep,
            .exit = run.exit,
            .isStaging = run.isStaging(),
            .facts = run.facts,
            .isOffline = run.isOffline,
            .revision = run.revision};
}

api::CheckpointView viewOf(const Checkpoint& checkpoint) {
    return {.uuid = checkpoint.uuid,
            .experiment = checkpoint.experiment,
            .trial = checkpoint.trial,
            .run = checkpoint.run,
            .agent = checkpoint.agent,
            .time = checkpoint.time,
            .steps = checkpoint.steps,
            .score = checkpoint.score,
            .metadata = checkpoint.metadata,
            .totalSize = checkpoint.size(),
            .isDeleted = checkpoint.isDeleted(),
            .copies = checkpoint.copies,
            .isPinned = checkpoint.isPinned,
            .isRegistered = checkpoint.isRegistered,
            .isDamaged = checkpoint.isDamaged(),
            .url = checkpoint.url,
            .isInBucket = checkpoint.isInBucket(),
            .isOnlyInBucket = checkpoint.isOnlyInBucket()};
}

api::ServerView viewOf(const Server& server) {
    FlatRoute route = FlatRoute::of(server.route);
    return {.name = server.name,
            .address = std::move(route.address),
            .key = std::move(route.key),
            .sshHost = std::move(route.sshHost),
            .settings = server.settings,
            .state = server.state,
            .isProvisional = server.isProvisional,
            .agentId = server.agentId,
            .folder = server.folder,
            .losses = server.losses,
            .cluster = std::move(route.cluster)};
}

api::ModelVersionView viewOf(const ModelVersion& version) {
    return {.number = version.number,
            .checkpoint = version.checkpoint,
            .name = version.name,
            .labels = version.labels,
            .notes = version.notes,
            .created = version.created};
}

api::ModelView viewOf(const Model& model) {
    return {.name = model.name,
            .labels = model.labels,
            .notes = model.notes,
            .created = model.created,
            .versions = viewOf(model.versions),
            .lastNumber = model.lastNumber};
}

api::PersonView viewOf(const Person& person) {
    return {.name = person.name, .key = person.key, .isAdmin = person.isAdmin};
}

Server recordOf(const api::ServerView& server) {
    const FlatRoute route{.address = server.address, .key = server.key, .sshHost = server.sshHost};
    return {.name = server.name,
            .route = route.route(),
            .settings = server.settings,
            .state = server.state,
            .isProvisional = server.isProvisional};
}

Person recordOf(const api::PersonView& person) {
    return {.name = person.name, .key = person.key, .isAdmin = person.isAdmin};
}

} // namespace thresher
