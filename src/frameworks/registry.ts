import { celery } from "./clients/celery"
import { grpc } from "./clients/grpc"
import { httpClients } from "./clients/http-clients"
import type { Framework } from "./framework"
import { angular } from "./injection/angular"
import { pinia } from "./injection/pinia"
import { pytest } from "./injection/pytest"
import { rails } from "./injection/rails"
import { vue } from "./injection/vue"
import { actix } from "./routers/actix"
import { anyRouter } from "./routers/any-router"
import { aspnet } from "./routers/aspnet"
import { axum } from "./routers/axum"
import { chi } from "./routers/chi"
import { django } from "./routers/django"
import { echo } from "./routers/echo"
import { express } from "./routers/express"
import { fastapi } from "./routers/fastapi"
import { fastify } from "./routers/fastify"
import { flask } from "./routers/flask"
import { gin } from "./routers/gin"
import { hono } from "./routers/hono"
import { huma } from "./routers/huma"
import { laravel } from "./routers/laravel"
import { nestjs } from "./routers/nestjs"
import { netHttp } from "./routers/net-http"
import { nextjs } from "./routers/nextjs"
import { razorPages } from "./routers/razor-pages"
import { restFramework } from "./routers/rest-framework"
import { spring } from "./routers/spring"
import { sveltekit } from "./routers/sveltekit"
import { tornado } from "./routers/tornado"

/** A call goes to the first that takes it, so the general ones come last. Edges name their framework by its position. */
export const FRAMEWORKS: Framework[] = [
  ...[nestjs, fastify, hono, express, nextjs, sveltekit],
  ...[fastapi, flask, restFramework, django, tornado],
  ...[huma, gin, echo, chi, netHttp, axum, actix],
  ...[spring, aspnet, razorPages, laravel, rails],
  ...[angular, vue, pinia, pytest, celery, grpc],
  ...[anyRouter, httpClients],
]

const positions = new Map(FRAMEWORKS.map(({ name }, position) => [name, position]))

export const frameworkNamed = (name: string): Framework | undefined => FRAMEWORKS[positions.get(name) ?? -1]

/** The number that an edge's flags hold. */
export const ruleOf = (name: string): number => (positions.get(name) ?? -1) + 1
export const ruleNamed = (rule: number): string | undefined => FRAMEWORKS[rule - 1]?.name
