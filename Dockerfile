FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /ftgo ./cmd/ftgo

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /ftgo /ftgo
USER 65534:65534
ENV FTGO_ADDR=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["/ftgo"]
CMD ["serve"]
